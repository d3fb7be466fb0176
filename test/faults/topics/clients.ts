import * as clients from '#shared/clients/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { allowedEffects, auditRows, isAcknowledged, isRefused } from '../calls';
import { LINES } from '../cast';
import { storedLines } from './fleet';

/** Creating and editing clients, and moving lines between them. */
export class Clients {
  constructor(workload) {
    this.workload = workload;
  }

  async prepare() {
    const { workload } = this;
    const { portal } = workload;
    const addLongStanding = async (name, positions) => {
      const client = await portal.addClient(name);
      await portal.admin(clients.assignLines, {
        clientId: client.clientId,
        serviceLineNumbers: positions.map(workload.numberAt),
        effectiveAt: toIso(portal.clock.now() - 365 * DAY),
      });
      return client;
    };
    workload.ownClient = await addLongStanding('Own Client', LINES.ofTheClientUsers);
    workload.anotherClient = await addLongStanding('Another Client', LINES.ofAnotherClient);
    this.shared = [await portal.addClient('Shared A'), await portal.addClient('Shared B')];
  }

  actions = {
    createClient: ({ call, mark }) => call(clients.createClient, { name: mark }),
    editClient: ({ call, random, mark }) => {
      const { clientId, name } = random.pick(this.shared);
      return call(clients.updateClient, { clientId, name, notes: mark });
    },
    assign: ({ call, random, lineAt }) =>
      call(clients.assignLines, {
        clientId: random.pick(this.shared).clientId,
        serviceLineNumbers: [lineAt(LINES.changingHands)],
      }),
    unassign: ({ call, random, lineAt }) =>
      call(clients.unassignLine, {
        clientId: random.pick(this.shared).clientId,
        serviceLineNumber: lineAt(LINES.changingHands),
      }),
  };

  reached({ items }) {
    const count = (action) => auditRows(items, action).length;
    return { clientsEdited: count('client.updated'), linesAssigned: count('line.assigned') };
  }

  *check({ items }) {
    yield* this.#checkClients(items);
    yield* this.#checkAssignments(items);
  }

  *#checkClients(items) {
    const { workload } = this;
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
    for (const { clientId, name } of this.shared) {
      const own = edits.filter((row) => row.subject.id === clientId);
      const next = new Map(own.map((row) => [row.before.notes, row.after.notes]));
      const end = own.reduce((notes) => next.get(notes), '');
      if (end !== stored.find((client) => client.clientId === clientId).notes) {
        yield `The audit rows of ${name} do not lead to its stored notes`;
      }
    }
  }

  *#checkAssignments(items) {
    const { workload } = this;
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
}
