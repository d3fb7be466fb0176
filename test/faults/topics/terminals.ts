import { getLine } from '#shared/fleet/contracts';
import { addTerminal, removeTerminal } from '#shared/terminals/contracts';
import { terminalsOf } from '../../../infra/simulator/conditions';
import { addSpareKit } from '../../../infra/simulator/demo/spare-kits';
import { allowedEffects, auditRows, isAcknowledged, isRefused, takenByStarlink } from '../calls';
import { LINES } from '../cast';

/** Kits go on and off two lines. Some are new, and some come from the other line. */
export class Terminals {
  /** The ids of the terminals that may move. */
  #kits = [];

  constructor(workload) {
    this.workload = workload;
  }

  prepare() {
    const { portal, numberAt } = this.workload;
    const [, second] = terminalsOf(portal.store, numberAt(LINES.changingTerminals[0]));
    this.#kits.push(second.userTerminalId);
  }

  #newKit() {
    const serial = `KIT8${String(this.#kits.length).padStart(7, '0')}`;
    this.#kits.push(addSpareKit(this.workload.portal.store, serial).userTerminalId);
    return this.#kits.at(-1);
  }

  actions = {
    changeTerminal: async ({ call, random, lineAt, mark }) => {
      const serviceLineNumber = lineAt(LINES.changingTerminals);
      const shown = await call(getLine, { serviceLineNumber });
      if (!isAcknowledged(shown)) return;
      const { terminalId } =
        shown.reply.terminals.find((each) => this.#kits.includes(each.terminalId)) ?? {};
      const change = { serviceLineNumber, reason: mark };
      if (terminalId) return call(removeTerminal, { ...change, terminalId });
      const device = random.next() < 0.5 ? this.#newKit() : random.pick(this.#kits);
      return call(addTerminal, { ...change, device });
    },
  };

  reached() {
    const { portal, numberAt } = this.workload;
    const path = new RegExp(`/(${LINES.changingTerminals.map(numberAt).join('|')})/user-terminals`);
    const taken = ['POST', 'DELETE'].flatMap((method) => takenByStarlink(portal, method, path));
    return { terminalsMoved: taken.length };
  }

  *check({ items }) {
    const { workload } = this;
    const marked = (action, { input }) =>
      auditRows(items, action).filter((row) => row.notes === input.reason).length;
    const adds = workload.callsOf(addTerminal);
    const removals = workload.callsOf(removeTerminal);
    for (const call of adds) {
      const rows = marked('terminal.added', call);
      if (!allowedEffects(call).includes(rows)) {
        yield `Adding a terminal (${call.input.reason}) answered ${call.status}, and has ${rows} audit rows`;
      }
    }
    for (const call of removals.filter(({ reply }) => reply?.status === 'removed')) {
      const rows = marked('terminal.removed', call);
      if (rows !== 1) yield `The removal ${call.input.reason} has ${rows} audit rows`;
    }
    if (items.some((item) => item.pk === 'OPEN_REMOVALS')) yield 'A removal was never finished';

    for (const number of LINES.changingTerminals.map(workload.numberAt)) {
      const path = new RegExp(`^/service-lines/${number}/user-terminals`);
      const attached = takenByStarlink(workload.portal, 'POST', path);
      const detached = takenByStarlink(workload.portal, 'DELETE', path);
      for (const kit of this.#kits) {
        const rows = (action) =>
          auditRows(items, action).filter(
            (row) => row.subject.id === number && (row.after ?? row.before).terminalId === kit,
          ).length;
        const asked = (calls) =>
          calls.filter(
            ({ input }) =>
              input.serviceLineNumber === number && (input.device ?? input.terminalId) === kit,
          );
        const ons = attached.filter(({ body }) => body.deviceId === kit).length;
        const offs = detached.filter((call) => call.path.endsWith(kit)).length;
        const story = `${kit} went on ${number} ${ons} times and off it ${offs} times`;

        if (ons < asked(adds).filter(isAcknowledged).length) yield `${story}: an addition is lost`;
        const granted = (calls) => asked(calls).filter((call) => !isRefused(call)).length;
        if (ons > granted(adds) || offs > granted(removals)) yield `${story}, more than was asked`;
        if (rows('terminal.attach_sent') < ons || rows('terminal.detach_sent') < offs) {
          yield `${story}, and a command has no audit row`;
        }
        if (rows('terminal.removed') !== offs) {
          yield `${story}, and its history shows ${rows('terminal.removed')} removals`;
        }
      }
    }
  }
}
