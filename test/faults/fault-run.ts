import { listLines } from '#shared/fleet/contracts';
import { topUpLine } from '#shared/line-actions/contracts';
import { listRequests, resumeRequest } from '#shared/requests/contracts';
import { HOUR, MINUTE } from '#shared/time/durations';
import { sqs } from '../../infra/local/sqs/service';
import { TestPortal } from '../support/portal';
import { runChecks } from '../support/notices';
import { countsOf, senderOf } from '../support/requests';
import { checkActivations, checkTopUps } from './check-billing';
import { checkNotices } from './check-notices';
import { checkTelemetry, lostReads } from './check-telemetry';
import * as writes from './check-writes';
import { ROUND_MS, SCHEDULES, Storm } from './storm';
import { isAcknowledged, Workload } from './workload';

const CHECKS = [
  writes.checkClients,
  writes.checkAssignments,
  writes.checkRenames,
  writes.checkAccess,
  writes.checkReadModel,
  checkTopUps,
  checkActivations,
  checkTelemetry,
  checkNotices,
];

/** Lets time pass until no request is under way and no message waits to be delivered again. */
async function drain(portal) {
  const { queues } = sqs.of(portal.host);
  const fed = queues.filter(({ spec }) => spec.redrive && !/Result/.test(spec.id));
  for (let turn = 0; turn < 200; turn++) {
    portal.clock.advance(ROUND_MS);
    for (const name of ['upkeep', 'requests']) await portal.fire(name);
    const { pending, processing } = await countsOf(portal, 'activation');
    if (pending + processing === 0 && fed.every(({ messages }) => messages.length === 0)) return;
  }
}

/** What people and schedules would do once the faults end. It repairs nothing by hand. */
async function recover(portal, workload) {
  await portal.startHost(0);
  await drain(portal);
  const failed = { type: 'activation', status: 'failed', limit: 1000 };
  for (const { requestId } of (await portal.admin(listRequests, failed)).items) {
    await portal.admin(resumeRequest, { requestId });
  }
  await drain(portal);

  const send = (email, operation, input) =>
    portal
      .as(email)(operation, input)
      .then(
        (reply) => ({ status: 200, reply }),
        (error) => ({ status: error.status, error }),
      );
  for (const { user, input } of workload.openTopUps()) {
    portal.clock.advance(MINUTE / 10);
    await workload.call(send, user, topUpLine, input);
  }

  await runChecks(portal, 3, 2, 2, 2);
  portal.clock.advance(HOUR + 5 * MINUTE);
  for (const name of SCHEDULES) await portal.fire(name);
}

async function gatherEvidence(portal) {
  return {
    items: await portal.storedItems(),
    listed: (await portal.admin(listLines, { limit: 1000 })).items,
    results: await senderOf(portal).results(),
    requestCounts: await countsOf(portal, 'activation'),
  };
}

/** Works a portal under faults, lets it recover, and resolves to every broken promise. */
export async function runFaults({ seed, rounds, maxMs = Infinity, onRound = () => undefined }) {
  const portal = new TestPortal();
  try {
    await portal.start({ lines: 14 });
    const workload = new Workload(portal);
    await workload.prepare();
    await portal.host.stop();

    const storm = new Storm(portal, workload, seed);
    await storm.run({ rounds, until: Date.now() + maxMs, onRound });
    await recover(portal, workload);

    const evidence = { portal, workload, storm, ...(await gatherEvidence(portal)) };
    const acknowledged = {};
    for (const { operation } of workload.calls.filter(isAcknowledged)) {
      acknowledged[operation.id] = (acknowledged[operation.id] ?? 0) + 1;
    }
    return {
      violations: CHECKS.flatMap((check) => [...check(evidence)]),
      rounds: storm.rounds,
      calls: workload.calls.length,
      acknowledged,
      injected: storm.injected,
      activations: evidence.requestCounts,
      lostReads: lostReads(portal.starlinkCalls, evidence.items).length,
    };
  } finally {
    await portal.stop();
  }
}
