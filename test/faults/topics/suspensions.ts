import { isDeepStrictEqual } from 'node:util';
import { createInvoice } from '#shared/invoices/contracts';
import { setOverage } from '#shared/line-actions/contracts';
import { recordPayment, reversePayment } from '#shared/payments/contracts';
import { getBalance } from '#shared/receivables/contracts';
import * as api from '#shared/suspension/contracts';
import { linesAt, setUpBilling } from '../../support/invoices';
import { paymentOf } from '../../support/receivables';
import { CUT, dateIn, RULES, serviceOf } from '../../support/suspension';
import { auditRows, isAcknowledged, takenByStarlink } from '../calls';
import { LINES } from '../cast';
import { storedLines } from './fleet';
import { ledgerEntries, owedBy } from './payments';

const DEBT = '115.00';

/**
 * Three clients are overdue. One starts suspended, one pays and has payments returned, and one never
 * pays. None has an e-mail address, so staff record an earlier warning, and a cut can follow at once.
 */
export class Suspensions {
  /** From each debtor's name to its id. */
  #clientIds = {};
  /** From each line's position to what it had at Starlink before any cut. */
  #services = new Map();

  constructor(workload) {
    this.workload = workload;
  }

  async prepare() {
    const { portal, numberAt } = this.workload;
    for (const [name, positions] of Object.entries(LINES.ofDebtors)) {
      const lines = positions.map((position) => portal.lines[position]);
      const { clientId } = await portal.addClient(`Debtor ${name}`, lines);
      this.#clientIds[name] = clientId;
      await setUpBilling(portal, clientId, { termsDays: 0 });
      const invoice = { requestId: name, clientId, lines: linesAt('100') };
      await portal.admin(createInvoice, { ...invoice, date: dateIn(portal, -10) });
      for (const line of lines.slice(0, 2))
        await portal.admin(setOverage, { ...line, isOptedIn: true });
      for (const at of positions) this.#services.set(at, serviceOf(portal, portal.lines[at]));
    }
    for (const serviceLineNumber of LINES.alwaysProtected.map(numberAt)) {
      await portal.admin(api.protectLine, { serviceLineNumber, reason: 'Clinic' });
    }
    await portal.admin(api.setSuspensionRules, RULES);
    await portal.settle();
    const call = async (operation, input) => ({
      status: 200,
      reply: await portal.admin(operation, input),
    });
    await this.#press(call, (cases) =>
      cases.filter((each) => each.clientId === this.#clientIds.suspended),
    );
    await portal.settle();
    this.callsBefore = portal.starlinkCalls.length;
  }

  /** Records the warning of each chosen case, and approves it. */
  async #press(call, choose) {
    const shown = await call(api.listSuspensions);
    if (!isAcknowledged(shown)) return;
    const waiting = shown.reply.items.filter(({ stage }) =>
      ['unwarned', 'proposed'].includes(stage),
    );
    for (const { clientId, caseId, stage, sites } of choose(waiting)) {
      const warnedOn = dateIn(this.workload.portal, -6);
      if (stage === 'unwarned') await call(api.recordWarning, { clientId, caseId, warnedOn });
      const serviceLineNumbers = sites.map((site) => site.serviceLineNumber);
      await call(api.approveSuspension, { clientId, caseId, serviceLineNumbers });
    }
  }

  /** Resolves to false if nothing was owed. */
  async #payDebt(call, clientId, reference) {
    const shown = await call(getBalance, { clientId });
    if (!isAcknowledged(shown)) return true;
    if (Number(shown.reply.balances[0]?.owed ?? 0) <= 0) return false;
    await call(recordPayment, paymentOf(this.workload.portal, clientId, DEBT, { reference }));
    return true;
  }

  actions = {
    pressDebtor: ({ call, random }) =>
      this.#press(call, (cases) => random.shuffled(cases).slice(0, 2)),
    settleDebt: async ({ call, random, mark }) => {
      const clientId = this.#clientIds[random.pick(['suspended', 'wavering'])];
      if (await this.#payDebt(call, clientId, mark)) return;
      const paid = this.workload
        .callsOf(recordPayment)
        .filter((each) => isAcknowledged(each) && each.input.clientId === clientId);
      for (const { reply } of paid.slice(-3))
        await call(reversePayment, { ...reply, reason: mark });
    },
    protect: ({ call, random, mark }) =>
      call(api.protectLine, {
        serviceLineNumber: this.workload.numberAt(LINES.changingProtection),
        reason: random.pick([mark, null]),
      }),
  };

  async recover(call) {
    await this.#payDebt(call, this.#clientIds.suspended, 'calm');
    await this.#press(call, (cases) => cases);
  }

  reached({ items }) {
    const cuts = auditRows(items, 'line.suspended');
    const besideProtected = Object.values(LINES.ofDebtors)
      .filter((positions) => positions.some((at) => LINES.alwaysProtected.includes(at)))
      .flatMap((positions) => positions.map(this.workload.numberAt));
    return {
      linesCut: cuts.length,
      cutBesideProtected: cuts.filter(({ subject }) => besideProtected.includes(subject.id)).length,
      linesRestored: auditRows(items, 'line.suspension_ended').length,
    };
  }

  *check({ items }) {
    const { portal, numberAt } = this.workload;
    const duringRun = { starlinkCalls: portal.starlinkCalls.slice(this.callsBefore) };
    for (const number of LINES.alwaysProtected.map(numberAt)) {
      const ofLine = new RegExp(`^/service-lines/${number}/(user-terminals|data/opt-out)`);
      const cuts = ['DELETE', 'POST'].flatMap((method) =>
        takenByStarlink(duringRun, method, ofLine),
      );
      if (cuts.length > 0) yield `The protected ${number} was sent ${cuts.map(({ path }) => path)}`;
    }

    const entries = ledgerEntries(items);
    const lines = storedLines(items);
    for (const [name, positions] of Object.entries(LINES.ofDebtors)) {
      const clientId = this.#clientIds[name];
      const hasPaid = owedBy(entries, clientId) <= 0;
      const open = items.find((item) => item.pk === 'SUSPENSION_CASES' && item.sk === clientId);
      if (hasPaid && open) yield `The debtor ${name} has paid, and still has a case`;
      if (name === 'neverPaying' && !open?.suspendedOn) {
        yield `The debtor ${name} was never suspended: ${open?.problem}`;
      }
      for (const position of positions) {
        const line = lines.find((each) => each.serviceLineNumber === numberAt(position));
        const { serviceLineNumber: number, suspension, protectedAs } = line;
        const isApproved = open?.approvedLines.includes(number);
        if (suspension && (hasPaid || protectedAs || !isApproved)) {
          yield `${number} of the debtor ${name} is not restored: ${JSON.stringify(suspension)}`;
        }
        if (!suspension && isApproved && position !== LINES.changingProtection) {
          yield `${number} of the debtor ${name} was approved, and never cut`;
        }
        const service = serviceOf(portal, line);
        if (!isDeepStrictEqual(service, suspension ? CUT : this.#services.get(position))) {
          yield `${number} is ${suspension ? '' : 'not '}suspended, and has ${JSON.stringify(service)}`;
        }
      }
    }
  }
}
