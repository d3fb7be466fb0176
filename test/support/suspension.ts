import { randomUUID } from 'node:crypto';
import { recordPayment } from '#shared/payments/contracts';
import {
  approveSuspension,
  listSuspensions,
  setSuspensionRules,
} from '#shared/suspension/contracts';
import { DEFAULT_RULES } from '#shared/suspension/rules';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { lines as simulatedLines } from '../../infra/simulator/records';
import { invoiceFor, setUpBilling } from './invoices';
import { mailTo } from './mail';

/** An invoice that is due on a Monday brings a warning on Tuesday and a proposal on Thursday. */
export const RULES = { ...DEFAULT_RULES, isOn: true, warnAfterDays: 1, graceDays: 2 };

export const dateIn = (portal, days) => toIso(portal.clock.now() + days * DAY).slice(0, 10);

/** Moves the clock to 12:00 UTC on the next Monday. */
export function goToMonday({ clock }) {
  const now = clock.now();
  const days = 7 - ((new Date(now).getUTCDay() + 6) % 7);
  clock.advance(days * DAY - (now % DAY) + 12 * HOUR);
}

export async function passDays(portal, days) {
  portal.clock.advance(days * DAY);
  await portal.fire('suspensions');
}

/** What Starlink has for a line. */
export function serviceOf({ store }, { serviceLineNumber }) {
  return {
    terminals: terminalsOf(store, serviceLineNumber)
      .map((each) => each.userTerminalId)
      .sort(),
    isOptedIn: simulatedLines(store).get(serviceLineNumber).optInProductId !== null,
  };
}

export const CUT = { terminals: [], isOptedIn: false };

/** What a test does to a client that has an invoice. */
export function debtorOf(portal, { clientId, email, invoice }) {
  const findCase = async () =>
    (await portal.admin(listSuspensions)).items.find((each) => each.clientId === clientId);
  return {
    clientId,
    invoice,
    findCase,
    mail: () => mailTo(portal, email),
    async approve(shown = undefined) {
      const { caseId, sites } = shown ?? (await findCase());
      const serviceLineNumbers = sites.map((site) => site.serviceLineNumber);
      await portal.admin(approveSuspension, { clientId, caseId, serviceLineNumbers });
      await portal.settle();
    },
    pay(amount = invoice.total, requestId = randomUUID()) {
      const payment = { requestId, clientId, amount, currency: 'USD', date: dateIn(portal, 0) };
      return portal.admin(recordPayment, payment);
    },
  };
}

/** A client whose invoice of $115 is due today, a Monday. */
export async function addDebtor(portal, name, lines, profile = {}) {
  goToMonday(portal);
  const { clientId } = await portal.addClient(name, lines);
  const email = `${name.toLowerCase()}@example.com`;
  await setUpBilling(portal, clientId, { termsDays: 0, billingEmails: [email], ...profile });
  await portal.admin(setSuspensionRules, RULES);
  await portal.settle();
  return debtorOf(portal, { clientId, email, invoice: await invoiceFor(portal, clientId, '100') });
}

/** As `addDebtor`, on the Thursday on which its suspension is proposed. */
export async function addProposed(portal, name, lines) {
  const debtor = await addDebtor(portal, name, lines);
  await passDays(portal, 1);
  await passDays(portal, 2);
  return debtor;
}
