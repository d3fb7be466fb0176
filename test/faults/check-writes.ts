import { isDeepStrictEqual } from 'node:util';
import * as clients from '#shared/clients/contracts';
import { getLine, listLines } from '#shared/fleet/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { unpackJson } from '../../lambdas/platform/packed-json';
import { lineSchema } from '../../lambdas/fleet/line';
import { lines as simulatedLines } from '../../infra/simulator/records';
import { isAcknowledged, isRefused } from './workload';

/** How many effects a call may have had, given its answer. */
export function allowedEffects(call) {
  if (isAcknowledged(call)) return [1];
  return isRefused(call) ? [0] : [0, 1];
}

export const auditRows = (items, action) =>
  items.filter((item) => item.pk === 'AUDIT' && item.action === action);

const storedLines = (items) =>
  items.filter((item) => item.sk === 'LINE').map((item) => lineSchema.parse(item));

export function* checkClients({ workload, items }) {
  const stored = items.filter((item) => item.pk === 'CLIENTS');
  const created = auditRows(items, 'client.created');
  for (const call of workload.callsOf(clients.createClient)) {
    const { name } = call.input;
    const copies = stored.filter((client) => client.name === name).length;
    const rows = created.filter((row) => row.after.name === name).length;
    if (!allowedEffects(call).includes(copies) || rows !== copies || isRefused(call)) {
      yield `Creating ${name} answered ${call.status}, and left ${copies} clients and ${rows} audit rows`;
    }
  }

  const edits = auditRows(items, 'client.updated');
  for (const call of workload.callsOf(clients.updateClient)) {
    const rows = edits.filter((row) => row.after.notes === call.input.notes).length;
    if (!allowedEffects(call).includes(rows)) {
      yield `The edit ${call.input.notes} answered ${call.status}, and has ${rows} audit rows`;
    }
  }
  // Each edit's `before` is the last one's `after`, or one of them overwrote another unseen.
  for (const { clientId, name } of workload.sharedClients) {
    const own = edits.filter((row) => row.subject.id === clientId);
    const next = new Map(own.map((row) => [row.before.notes, row.after.notes]));
    const end = own.reduce((notes) => next.get(notes), '');
    if (end !== stored.find((client) => client.clientId === clientId).notes) {
      yield `The audit rows of ${name} do not lead to its stored notes`;
    }
  }
}

export function* checkAssignments({ workload, items }) {
  const kinds = [
    [clients.assignLines, 'line.assigned', (line) => line.assignments],
    [clients.unassignLine, 'line.unassigned', (line) => line.assignments.filter(({ to }) => to)],
  ];
  for (const [operation, action, effectsOn] of kinds) {
    const calls = workload.callsOf(operation).map(({ user, input, status, reply }) => ({
      userId: user.userId,
      number: input.serviceLineNumber ?? input.serviceLineNumbers[0],
      status: reply?.results?.[0].error ? 409 : status,
    }));
    for (const line of storedLines(items)) {
      const number = line.serviceLineNumber;
      const rows = auditRows(items, action).filter((row) => row.subject.id === number);
      if (rows.length !== effectsOn(line).length) {
        yield `${number} has ${rows.length} ${action} rows for ${effectsOn(line).length} changes`;
      }
      for (const { userId, email } of workload.users) {
        const own = calls.filter((call) => call.number === number && call.userId === userId);
        const least = own.filter(isAcknowledged).length;
        const most = own.filter((call) => !isRefused(call)).length;
        const made = rows.filter((row) => row.actor.userId === userId).length;
        if (made < least || made > most) {
          yield `${email} has ${made} ${action} rows on ${number}, not ${least} to ${most}`;
        }
      }
    }
  }
}

export function* checkRenames({ portal, workload, items }) {
  const taken = portal.starlinkCalls
    .filter(({ path, reply }) => path.endsWith('/nickname') && reply.status === 200)
    .map(({ body }) => body.nickname);
  for (const call of workload.callsOf(renameLine)) {
    const { nickname } = call.input;
    const wasTaken = taken.includes(nickname);
    const rows = auditRows(items, 'line.rename_sent').filter(
      (row) => row.after.nickname === nickname,
    );
    if (isAcknowledged(call) && !wasTaken) yield `The name ${nickname} never reached Starlink`;
    if (isRefused(call) && wasTaken) {
      yield `The name ${nickname} was refused (${call.error?.message}), but Starlink took it`;
    }
    if (wasTaken && rows.length !== 1) yield `The name ${nickname} has ${rows.length} audit rows`;
  }
}

export function* checkAccess({ workload }) {
  const own = workload.ownLines.map((line) => line.serviceLineNumber);
  const reads = [...workload.callsOf(listLines), ...workload.callsOf(getLine)];
  for (const { user, reply } of reads.filter(isAcknowledged)) {
    const seen = (reply.items ?? [reply]).map((line) => line.serviceLineNumber);
    if (user.role === 'client' && seen.some((number) => !own.includes(number))) {
      yield `${user.email} saw another client's line`;
    }
  }
}

/** After a calm sync and fold: the shards, the list and Starlink all agree with the lines' items. */
export function* checkReadModel({ portal, items, listed }) {
  const sharded = items
    .filter((item) => item.sk === 'SHARD')
    .flatMap((item) => unpackJson(Buffer.from(item.lines, 'base64'), lineSchema.array()));
  const lines = storedLines(items);
  const atStarlink = simulatedLines(portal.store).all();
  const sizes = [lines, sharded, listed, atStarlink].map((each) => each.length);
  if (new Set(sizes).size > 1) yield `Table, shards, list and Starlink have ${sizes} lines`;
  if (new Set(lines.map((line) => line.index)).size < lines.length) yield 'Lines share an index';

  for (const line of lines) {
    const number = line.serviceLineNumber;
    const [inShard, inList, real] = [sharded, listed, atStarlink].map((all) =>
      all.find((each) => each.serviceLineNumber === number),
    );
    if (!isDeepStrictEqual(inShard, line)) yield `The shard's ${number} differs from its item`;
    if (inList?.clientId !== line.clientId || inList.nickname !== line.nickname) {
      yield `The list's ${number} differs from its item`;
    }
    if (real?.nickname !== line.nickname) yield `${number} has another name at Starlink`;
  }
}
