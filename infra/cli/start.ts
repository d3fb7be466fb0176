import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { messageOf } from '#shared/api/errors';
import { buildForLocalHost } from '../build/local-build';
import { ADMIN_EMAIL, DEMO_PASSWORD } from '../demo/demo';
import { seedDemo, stockSimulator } from '../demo/seed';
import { callerFor } from '../local/api-caller';
import { Clock } from '../local/clock';
import { cognito } from '../local/cognito/service';
import { startHost, type RunningHost } from '../local/host';
import { INBOX_PATH, mail } from '../local/mail';
import { Simulator } from '../simulator/simulator';
import { claimDataFolder } from './data-folder';
import { errorCode, UsageError } from './usage-error';

export interface StartOptions {
  port: number;
  data: string;
  lines: number;
  /** Starlink's origin. Without it, the demo runs. */
  starlink?: string;
}

function prepareLiveAdmin(host: RunningHost): void {
  const { users } = cognito.of(host);
  const admin = users.require(ADMIN_EMAIL);
  const given = process.env.PORTAL_ADMIN_PASSWORD;
  if (given || admin.status !== 'CONFIRMED') {
    const password = given || randomBytes(12).toString('base64url');
    try {
      users.setPassword(admin, password);
    } catch (error) {
      throw new UsageError(`PORTAL_ADMIN_PASSWORD cannot be used: ${messageOf(error)}`);
    }
    if (!given) console.log(`Password of ${ADMIN_EMAIL}, shown only this once: ${password}`);
  }
  console.log(
    'Warning: give this portal a Starlink service account of its own. Two readers of one account split its telemetry between them.',
  );
}

export async function start({ port, data, lines, starlink }: StartOptions): Promise<void> {
  const dataDir = resolve(data);
  process.on('exit', claimDataFolder(dataDir, starlink ? 'starlink' : 'demo'));
  await buildForLocalHost();

  const clock = new Clock();
  const simulator = starlink ? null : new Simulator(join(dataDir, 'starlink.jsonl'), clock.now);
  if (simulator) stockSimulator(await simulator.start(), lines);
  const host = await startHost({
    port,
    dataDir,
    clock,
    environment: {
      STARLINK_ORIGIN: starlink ?? simulator?.origin ?? '',
      // Lets a developer's own receiver, on this machine, be a webhook.
      WEBHOOK_TEST_ORIGIN: process.env.WEBHOOK_TEST_ORIGIN ?? '',
    },
    schedules: 'automatic',
    print: console.log,
  }).catch((error: unknown) => {
    if (errorCode(error) !== 'EADDRINUSE' && errorCode(error) !== 'EACCES') throw error;
    throw new UsageError(`Port ${port} is in use or not allowed. Choose another with --port.`);
  });
  let isStopping = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      isStopping = true;
      void host.stop().finally(() => process.exit(0));
    });
  }

  const call = callerFor(host, ADMIN_EMAIL);
  const finishDemo = simulator ? await seedDemo({ host, simulator, call }) : prepareLiveAdmin(host);
  if (simulator) {
    console.log(`Demo users: ${ADMIN_EMAIL}, tech@example.com and client@example.com`);
    console.log(`Their password: ${DEMO_PASSWORD}`);
    console.log(`E-mail lands here and on ${host.origin}${INBOX_PATH}`);
  }
  // With a real account, a page of reset links would let anyone on this machine in.
  mail.of(host).startShowing({ page: simulator !== null });
  console.log(`Ready on ${host.origin}`);
  await finishDemo?.().catch((error: unknown) => {
    const cause = isStopping ? 'it was stopped' : messageOf(error);
    console.error(`Some demo data is missing until the next start: ${cause}`);
  });
}
