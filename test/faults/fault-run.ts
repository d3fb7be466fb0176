import { listLines } from '#shared/fleet/contracts';
import { HOUR, MINUTE } from '#shared/time/durations';
import { sqs } from '../../infra/local/sqs/service';
import { runChecks } from '../support/notices';
import { TestPortal } from '../support/portal';
import { isAcknowledged, isRefused } from './calls';
import { checkNotices } from './check-notices';
import { checkTelemetry, lostReads } from './check-telemetry';
import { ROUND_MS, SCHEDULES, Storm } from './storm';
import { Workload } from './workload';

/** Lets time pass until no request or batch is under way and no message waits to be delivered again. */
async function drain(portal) {
  const { queues } = sqs.of(portal.host);
  const fed = queues.filter(({ spec }) => spec.redrive && !/Result/.test(spec.id));
  for (let turn = 0; turn < 100; turn++) {
    portal.clock.advance(ROUND_MS);
    for (const name of ['upkeep', 'requests', 'suspensions']) await portal.fire(name);
    if ((await portal.storedItems('OPEN_BATCHES')).length > 0) continue;
    const isMoving = (await portal.storedItems('REQUEST#')).some(
      ({ status, awaitingApproval }) =>
        status === 'processing' || (status === 'pending' && !awaitingApproval),
    );
    if (!isMoving && fed.every(({ messages }) => messages.length === 0)) return;
  }
}

/** What people and schedules would do once the faults end. It repairs nothing by hand. */
async function recover(workload) {
  const { portal } = workload;
  await drain(portal);
  const send = ({ email, secret }, operation, input) =>
    (secret ? portal.asKey({ secret }) : portal.as(email))(operation, input).then(
      (reply) => ({ status: 200, reply }),
      (error) => ({ status: error.status, error }),
    );
  const call = workload.callerFor(send, workload.users[0]);
  for (const topic of workload.topics) await topic.recover?.(call);
  await drain(portal);

  await runChecks(portal, 3, 2, 2, 2);
  portal.clock.advance(HOUR + 5 * MINUTE);
  for (const name of [...SCHEDULES, 'upkeep', 'requests']) await portal.fire(name);
  // The receiver refuses some messages once.
  portal.clock.advance(ROUND_MS);
  await portal.fire('webhooks');
}

async function gatherEvidence({ portal, requests }) {
  return {
    items: await portal.storedItems(),
    listed: (await portal.admin(listLines, { limit: 1000 })).items,
    requestCounts: await requests.gather(),
  };
}

/** A check that throws has failed, and the others still have their say. */
async function violationsOf(topic, evidence) {
  const violations = [];
  try {
    for await (const violation of topic.check(evidence)) violations.push(violation);
  } catch (error) {
    violations.push(`The check of ${topic.constructor.name} failed: ${error.stack}`);
  }
  return violations;
}

/** By operation, how many calls were acknowledged, refused, and left in doubt. */
function answersOf(calls) {
  const answers = {};
  for (const call of calls) {
    const counts = (answers[call.operation.id] ??= { acknowledged: 0, refused: 0, unknown: 0 });
    counts[isAcknowledged(call) ? 'acknowledged' : isRefused(call) ? 'refused' : 'unknown']++;
  }
  return answers;
}

const growthOf = (before, after) =>
  Object.fromEntries(Object.keys(after).map((name) => [name, after[name] - before[name]]));

/**
 * Works a portal under faults, lets it recover, and resolves to every broken promise. `underFaults`
 * is what it `reached`, less the work of the set-up and the recovery.
 */
export async function runFaults({ seed, rounds, maxMs = Infinity, onRound = () => undefined }) {
  const portal = new TestPortal();
  const workload = new Workload(portal, rounds);
  try {
    await workload.prepare();
    const prepared = await workload.reached();
    await portal.host.stop();

    const storm = new Storm(portal, workload, seed);
    await storm.run({ rounds, until: Date.now() + maxMs, onRound });
    await portal.startHost(0);
    const underFaults = growthOf(prepared, await workload.reached());
    await recover(workload);
    const reached = await workload.reached();

    const evidence = { portal, storm, ...(await gatherEvidence(workload)) };
    const violations = [...checkTelemetry(evidence), ...checkNotices(evidence)];
    for (const topic of workload.topics) violations.push(...(await violationsOf(topic, evidence)));
    return {
      violations,
      rounds: storm.rounds,
      users: workload.users.length,
      calls: workload.calls.length,
      answers: answersOf(workload.calls),
      reached,
      underFaults,
      injected: storm.injected,
      requests: evidence.requestCounts,
      lostReads: lostReads(portal.starlinkCalls, evidence.items).length,
      readsAtRisk: storm.readsAtRisk,
    };
  } finally {
    workload.events.server?.close();
    await portal.stop();
  }
}
