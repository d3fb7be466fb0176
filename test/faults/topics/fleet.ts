import { isDeepStrictEqual } from 'node:util';
import { getLine, listLines, syncFleet } from '#shared/fleet/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { terminalsOf } from '../../../infra/simulator/conditions';
import { addresses, lines as simulatedLines } from '../../../infra/simulator/records';
import { lineSchema } from '../../../lambdas/lines/line';
import { unpackJson } from '../../../lambdas/platform/packed-json';
import { allowedEffects, auditRows, isAcknowledged, takenByStarlink } from '../calls';
import { LINES } from '../cast';

export const storedLines = (items) =>
  items.filter((item) => item.sk === 'LINE').map((item) => lineSchema.parse(item));

const devicesOf = (terminals) =>
  terminals
    .flatMap(({ kitSerial, kitSerialNumber, routers }) => [
      kitSerial ?? kitSerialNumber,
      ...routers.map(({ routerId, configId }) => `${routerId} ${configId}`),
    ])
    .sort();

/** What the workload changes at Starlink, by the names of a stored line's fields. */
function factsAtStarlink(store, serviceLineNumber) {
  const line = simulatedLines(store).get(serviceLineNumber);
  return {
    nickname: line.nickname,
    active: line.active,
    productId: line.productReferenceId,
    delayedProductId: line.delayedProductId,
    address: addresses(store).get(line.addressReferenceId).formattedAddress,
    terminals: devicesOf(terminalsOf(store, serviceLineNumber)),
  };
}

/** Reading, renaming and syncing lines. */
export class Fleet {
  constructor(workload) {
    this.workload = workload;
  }

  actions = {
    list: ({ call }) => call(listLines),
    open: ({ call, lineAt }) =>
      call(getLine, {
        serviceLineNumber: lineAt([...LINES.ofTheClientUsers, ...LINES.ofAnotherClient]),
      }),
    sync: ({ call }) => call(syncFleet),
    rename: ({ call, lineAt, mark }) =>
      call(renameLine, { serviceLineNumber: lineAt(LINES.changingHands), nickname: mark }),
  };

  reached() {
    const lists = this.workload.callsOf(listLines).filter(isAcknowledged);
    return { listsShownToCustomers: lists.filter(({ user }) => user.role === 'client').length };
  }

  *check({ items, listed }) {
    yield* this.#checkRenames(items);
    yield* this.#checkAccess();
    yield* this.#checkReadModel(items, listed);
  }

  *#checkRenames(items) {
    const { workload } = this;
    const taken = takenByStarlink(workload.portal, 'PUT', /nickname$/);
    for (const call of workload.callsOf(renameLine)) {
      const { nickname } = call.input;
      const wasTaken = taken.some(({ body }) => body.nickname === nickname);
      const rows = auditRows(items, 'line.rename_sent').filter(
        (row) => row.after.nickname === nickname,
      );
      if (!allowedEffects(call).includes(Number(wasTaken))) {
        yield `The name ${nickname} answered ${call.status}, and Starlink ${wasTaken ? 'took it' : 'never had it'}`;
      }
      if (wasTaken && rows.length !== 1) yield `The name ${nickname} has ${rows.length} audit rows`;
    }
  }

  *#checkAccess() {
    const { workload } = this;
    const own = LINES.ofTheClientUsers.map(workload.numberAt);
    const reads = [...workload.callsOf(listLines), ...workload.callsOf(getLine)];
    for (const { user, reply } of reads.filter(isAcknowledged)) {
      const seen = (reply.items ?? [reply]).map((line) => line.serviceLineNumber);
      if (user.role === 'client' && seen.some((number) => !own.includes(number))) {
        yield `${user.email} saw another client's line`;
      }
    }
  }

  /** After a calm sync and fold: the shards, the list and Starlink all agree with the lines' items. */
  *#checkReadModel(items, listed) {
    const { store } = this.workload.portal;
    const sharded = items
      .filter((item) => item.sk === 'SHARD')
      .flatMap((item) => unpackJson(Buffer.from(item.lines, 'base64'), lineSchema.array()));
    const lines = storedLines(items);
    const sizes = [lines, sharded, listed, simulatedLines(store).all()].map((each) => each.length);
    if (new Set(sizes).size > 1) yield `Table, shards, list and Starlink have ${sizes} lines`;
    const places = new Set(lines.map((line) => `${line.accountNumber} ${line.index}`));
    if (places.size < lines.length) yield 'Lines share an index';

    for (const line of lines) {
      const number = line.serviceLineNumber;
      const [inShard, inList] = [sharded, listed].map((all) =>
        all.find((each) => each.serviceLineNumber === number),
      );
      if (!isDeepStrictEqual(inShard, line)) yield `The shard's ${number} differs from its item`;
      if (inList?.clientId !== line.clientId || inList.nickname !== line.nickname) {
        yield `The list's ${number} differs from its item`;
      }
      const stored = { ...line, terminals: devicesOf(line.terminals) };
      for (const [field, real] of Object.entries(factsAtStarlink(store, number))) {
        if (!isDeepStrictEqual(stored[field], real)) {
          yield `${number} has ${field} ${stored[field]}, and at Starlink ${real}`;
        }
      }
    }
  }
}
