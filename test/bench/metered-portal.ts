import { basename } from 'node:path';
import * as z from 'zod';
import { isOpen } from '#shared/jobs/job';
import { DAY, MINUTE } from '#shared/time/durations';
import { inviteUser } from '#shared/users/contracts';
import { memoryMbFor } from '../../infra/aws/memory';
import { callerFor } from '../../infra/local/api-caller';
import { Clock } from '../../infra/local/clock';
import { cognito } from '../../infra/local/cognito/service';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { eventBus } from '../../infra/local/event-bus';
import { functions } from '../../infra/local/functions';
import { startHost } from '../../infra/local/host';
import { schedules } from '../../infra/local/schedules';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { lines as simulatedLines } from '../../infra/simulator/records';
import { Simulator } from '../../infra/simulator/simulator';
import { PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { ASSUMED } from './assumptions';
import { ProcessRunner } from './process-runner';

export const ADMIN = 'admin@example.com';
export const PASSWORD = 'bench-password';
export const STREAM = '/telemetry/stream';

export const START = Date.parse('2027-03-10T22:00:30Z');

const functionSchema = z.object({ Role: z.string(), MemorySize: z.number().default(128) });

/**
 * The real handlers on the local host, each in a process of its own, with everything billable
 * counted. Starlink's answers take no real time: the clock moves on by what they would take.
 */
export class MeteredPortal {
  clock = new Clock();
  runners = new Map();
  /** From a role to its function's name. */
  functionOf = new Map();
  tallies = new Set();
  metricNames = new Set();
  errors = [];
  inRealTime = false;

  /** The same arguments give the same fleet, whose lines are `months` old and split evenly. */
  constructor({ size, months, accounts, clients }) {
    Object.assign(this, { size, months, accounts, clients });
  }

  async start(dataDir, now) {
    this.clock.set(now);
    this.simulator = await new Simulator(null, this.clock.now).start();
    this.simulator.on('call', (call) => this.onStarlinkCall(call));
    this.store = this.simulator.store;
    this.credentials = Array.from({ length: this.accounts }, (_, n) => {
      const name = n === 0 ? 'Bench Reseller' : `Bench Reseller ${n + 1}`;
      return addDemoAccount(this.store, name, Math.floor((this.size + n) / this.accounts), START);
    });
    [this.credential] = this.credentials;
    this.accountNumber = this.credential.accountNumber;
    this.lines = simulatedLines(this.store)
      .all()
      .map((line, position) => {
        const startDate = new Date(START - (31 * this.months + (position % 28)) * DAY)
          .toISOString()
          .replace(/T.*/, 'T00:00:00.000000+00:00');
        return simulatedLines(this.store).put(line.serviceLineNumber, { ...line, startDate });
      });
    this.host = await startHost({
      port: 0,
      dataDir,
      clock: this.clock,
      environment: {
        STARLINK_ORIGIN: this.simulator.origin,
        STARLINK_MAX_WAIT_MS: '0',
        FLEET_SIZE: String(this.size),
      },
      schedules: 'manual',
      print: (line) => this.errors.push(line),
    });
    this.database = dynamodb.of(this.host);
    this.admin = callerFor(this.host, ADMIN);
    await this.meterFunctions();
    this.setPassword(ADMIN);
  }

  async meterFunctions() {
    for (const { metadata, properties } of this.host.template.resources(
      'AWS::Lambda::Function',
      functionSchema,
    )) {
      const name = basename(metadata['aws:asset:path']);
      const entry = functions.of(this.host).find(name);
      const { spec } = entry.runner;
      const log = (line) => {
        this.count('logBytes', line.length);
        for (const [, metric] of line.matchAll(/"Name":"(\w+)","Unit"/g))
          this.metricNames.add(metric);
        spec.log(line);
      };
      const memoryMb = memoryMbFor(this.size)[name] ?? properties.MemorySize;
      await entry.runner.kill();
      entry.runner = new ProcessRunner({ ...spec, log }, memoryMb, this.count);
      this.runners.set(name, entry.runner);
      this.functionOf.set(basename(properties.Role), name);
    }
    this.host.interceptors.add((call, proceed) => {
      this.count(`awsCalls:${this.functionOf.get(call.principal)}`);
      this.count(`service:${call.service}`);
      return proceed();
    });
    eventBus.of(this.host).observer.on('event', (event) => {
      if (event['detail-type'] !== 'changed') return;
      this.count(`hints:${event.detail.topics}`);
      this.count(`clientHints:${event.detail.topics}`, event.detail.clientIds.length);
    });
  }

  onStarlinkCall({ path, body, reply }) {
    if (path === '/token') return;
    if (path !== STREAM) {
      this.count('starlinkCalls');
      return this.advance(ASSUMED.starlinkCallMs);
    }
    const rows = reply.body?.data.values.length ?? 0;
    this.count('reads');
    this.count('rows', rows);
    if (!this.inRealTime && rows < body.batchSize) this.advance(PERIOD_MS / this.accounts);
  }

  count = (name, amount = 1) => {
    for (const tally of this.tallies) tally[name] = (tally[name] ?? 0) + amount;
  };

  advance(ms) {
    this.clock.advance(ms);
    for (const runner of this.runners.values()) runner.syncClock();
  }

  /** Counts all but capacity, whose metering slows the local database. */
  async tally(work) {
    const tally = {};
    this.tallies.add(tally);
    await work().finally(() => this.tallies.delete(tally));
    return tally;
  }

  async measure(work) {
    return this.tally(async () => {
      for (const { partition, readUnits, writeUnits } of await this.database.measure(work)) {
        const [kind] = partition.split('#');
        this.count(`readUnits:${kind}`, readUnits);
        this.count(`writeUnits:${kind}`, writeUnits);
      }
    });
  }

  /** Fires a schedule, and sees the jobs that it starts through to their end. */
  async fire(schedule) {
    this.count('firings');
    await schedules.of(this.host).fire(schedule);
    await this.finishJobs();
  }

  async finishJobs() {
    for (let resumed = 0; resumed < 60; resumed++) {
      await this.host.settle();
      const jobs = (await this.itemsOf('Main', 'JOBS')).map((job) => ({
        status: job.status.S,
        error: job.error?.S,
      }));
      const problem = this.errors[0] ?? jobs.find((job) => job.status === 'failed')?.error;
      if (problem) throw new Error(`The portal failed, so its figures would mislead: ${problem}`);
      if (!jobs.some(isOpen)) return;
      this.advance(MINUTE);
      await schedules.of(this.host).fire('upkeep');
    }
    throw new Error('A job was still open after an hour');
  }

  async hasUnloggedEvents() {
    const waiting = ['EVENT_OUTBOX', 'EVENT_BUNDLES'].map((pk) => this.itemsOf('Main', pk));
    return (await Promise.all(waiting)).flat().length > 0;
  }

  async addStaff(email) {
    await this.admin(inviteUser, { email, role: 'tech_admin', clientIds: [] });
    this.setPassword(email);
  }

  setPassword(email) {
    const { users } = cognito.of(this.host);
    users.setPassword(users.require(email), PASSWORD);
  }

  /** The peak and the allowance of each function that has run. */
  memory() {
    const used = [...this.runners].filter(([, { peakMb }]) => peakMb > 0);
    return Object.fromEntries(
      used.map(([name, { peakMb, memoryMb }]) => [name, { peakMb, memoryMb }]),
    );
  }

  table(part) {
    return this.database.tableNames.find((name) => name.includes(part));
  }

  /** The first megabyte of a partition, unmetered. */
  async itemsOf(table, pk) {
    const { Items } = await this.database.run('Query', {
      TableName: this.table(table),
      KeyConditionExpression: 'pk = :pk',
      ExpressionAttributeValues: { ':pk': { S: pk } },
    });
    return Items;
  }

  async stop() {
    await this.host?.stop();
    this.simulator?.stop();
  }
}
