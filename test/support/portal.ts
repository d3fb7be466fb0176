import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { connectAccount } from '#shared/accounts/contracts';
import { readReply } from '#shared/api/operation';
import { assignLines, createClient } from '#shared/clients/contracts';
import { syncFleet } from '#shared/fleet/contracts';
import { inviteUser } from '#shared/users/contracts';
import { callerFor, keyCallerFor, tokenFor } from '../../infra/local/api-caller';
import { Clock } from '../../infra/local/clock';
import { cognito } from '../../infra/local/cognito/service';
import { newSigningKey } from '../../infra/local/cognito/tokens';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { startHost } from '../../infra/local/host';
import { schedules } from '../../infra/local/schedules';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { credentials, lines as simulatedLines } from '../../infra/simulator/records';
import { Simulator } from '../../infra/simulator/simulator';
import { keptThreadFor } from './kept-threads/kept-thread';
import { LeakWatch, readFunctionLog } from './leak-watch';

export const ADMIN = 'admin@example.com';
export const PASSWORD = 'test-password';

/** Nothing waits in real time: the collector reads what there is, and a spent budget pauses a job. */
const NO_WAITING = {
  COLLECTOR_RUN_MS: '0',
  STARLINK_BACKOFF_MS: '5',
  STARLINK_MAX_WAIT_MS: '1500',
};

/** One RSA key serves every portal in a process, as making one is slow. */
let signingKey;

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'starlink-portal-'));

/**
 * The real handlers on the local host, with a simulator and one clock. Schedules fire only when
 * told to. `lines` are the simulator's, in the positions that `ODD_LINES` describes.
 */
export class TestPortal {
  clock = new Clock();
  /** What the host printed, which includes every error that a function logged. */
  printed = [];
  /** Every call that the simulator answered. */
  starlinkCalls = [];
  leakWatch = new LeakWatch();

  async start({ lines = 12, connected = true, environment = {}, now = undefined } = {}) {
    const stock = ({ store }) => addDemoAccount(store, 'Test Reseller', lines, this.clock.now());
    await this.open(scratchFolder(), { now, environment, stock, savesSimulator: false });
    if (connected) await this.connect();
    return this;
  }

  /** Starts on a data folder, which `stop` removes. `stock` fills a new simulator. */
  async open(dataDir, { now, environment = {}, stock = undefined, savesSimulator = true }) {
    if (now) this.clock.set(new Date(now).getTime());
    this.dataDir = dataDir;
    signingKey ??= newSigningKey();
    writeFileSync(join(dataDir, 'cognito-key.json'), JSON.stringify(signingKey));
    const statePath = savesSimulator ? join(dataDir, 'starlink.jsonl') : null;
    this.simulator = await new Simulator(statePath, this.clock.now).start();
    this.simulator.on('call', (call) => this.starlinkCalls.push(call));
    this.leakWatch.watchSimulator(this.simulator);
    this.store = this.simulator.store;
    this.faults = this.simulator.faults;
    stock?.(this.simulator);
    [this.credential] = credentials(this.store).all();
    this.accountNumber = this.credential.accountNumber;
    this.lines = simulatedLines(this.store).all();
    this.environment = { ...NO_WAITING, STARLINK_ORIGIN: this.simulator.origin, ...environment };
    await this.startHost(0);
    this.setPassword(ADMIN);
    return this;
  }

  async startHost(port) {
    const { dataDir, clock, environment, threadFor } = this;
    const print = (line) => this.printed.push(line);
    const options = { port, dataDir, clock, environment, print, threadFor };
    this.host = await startHost({ ...options, schedules: 'manual' });
    this.origin = this.host.origin;
    this.leakWatch.watchHost(this.host);
  }

  /** Ends every function wherever it is, and starts again from the data folder. */
  async restart() {
    await this.host.stop();
    await this.startHost(this.host.port);
  }

  /** Fails if a secret has leaked or IAM has refused a call, so every test checks for both. */
  async stop() {
    await this.host?.stop();
    this.simulator?.stop();
    if (!this.dataDir) return;
    const findings = this.leakWatch.findings(this.log());
    rmSync(this.dataDir, { recursive: true, force: true });
    if (findings.length > 0) throw new Error(findings.join('\n'));
  }

  /** Everything that the functions have logged, metrics included. */
  log = () => readFunctionLog(this.dataDir);

  /** `portal.as(email)(operation, input)` calls the API, and throws an `ApiError` on failure. */
  as = (email) => callerFor(this.host, email);
  admin = (operation, input = {}) => this.as(ADMIN)(operation, input);
  asKey = ({ secret }) => keyCallerFor(this.host, secret);
  settle = () => this.host.settle();

  /** A raw request below `/api/v1`. `caller` is an e-mail address, an API key, or null for nobody. */
  async request(caller, method, path, body = undefined) {
    const token = typeof caller === 'string' ? await tokenFor(this.host, caller) : caller?.secret;
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const text = typeof body === 'object' ? JSON.stringify(body) : body;
    const response = await fetch(`${this.origin}/api/v1${path}`, { method, headers, body: text });
    return { status: response.status, headers: response.headers, body: await readReply(response) };
  }

  async connect(credential = this.credential) {
    await this.admin(connectAccount, credential);
    await this.settle();
  }

  async fire(schedule) {
    await schedules.of(this.host).fire(schedule);
    await this.settle();
  }

  /** Moves the clock, then lets the collector read what the devices sent meanwhile. */
  async passTime(ms) {
    this.clock.advance(ms);
    await this.fire('telemetry');
  }

  async sync() {
    await this.admin(syncFleet);
    await this.settle();
  }

  setPassword(email) {
    const { users } = cognito.of(this.host);
    users.setPassword(users.require(email), PASSWORD);
  }

  async addUser(email, role, clientIds = [], level = undefined) {
    const profile = await this.admin(inviteUser, { email, role, clientIds, level });
    this.setPassword(email);
    return profile;
  }

  async addClient(name, lines = []) {
    const client = await this.admin(createClient, { name });
    const serviceLineNumbers = lines.map((line) => line.serviceLineNumber);
    if (lines.length > 0)
      await this.admin(assignLines, { clientId: client.clientId, serviceLineNumbers });
    return client;
  }

  /** The stored items whose partition key starts with `prefix`, from both tables. */
  async storedItems(prefix = '') {
    const { unmarshall } = await import('@aws-sdk/util-dynamodb');
    const database = dynamodb.of(this.host);
    const items = [];
    for (const table of database.tableNames) {
      for await (const item of database.scan(table)) {
        if (item.pk.S.startsWith(prefix)) items.push(unmarshall(item));
      }
    }
    return items;
  }

  /** The DynamoDB capacity that `work` consumed, in partitions that start with `prefix`. */
  async measure(work, prefix = '') {
    const all = await dynamodb.of(this.host).measure(work);
    const usage = all.filter((each) => each.partition.startsWith(prefix));
    const total = (units) => usage.reduce((sum, each) => sum + each[units], 0);
    return { readUnits: total('readUnits'), writeUnits: total('writeUnits'), usage };
  }
}

/** One portal for the enclosing file or `describe`, in the threads that earlier portals left. */
export function usePortal(options = {}) {
  const portal = new TestPortal();
  portal.threadFor = keptThreadFor;
  beforeAll(() => portal.start(options));
  afterAll(() => portal.stop());
  return portal;
}
