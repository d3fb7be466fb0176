import { listLines } from '#shared/fleet/contracts';
import { getBillingProfile, saveBillingProfile } from '#shared/organisation/contracts';
import { listDebtors, setReminderHold, setReminderSchedule } from '#shared/reminders/contracts';
import { dateOf } from '#shared/statements/calendar';
import {
  listSuspensions,
  protectLine,
  recordWarning,
  setSuspensionRules,
} from '#shared/suspension/contracts';
import { DEFAULT_RULES } from '#shared/suspension/rules';
import { DAY } from '#shared/time/durations';
import type { Demo, DemoStep } from './demo';
import { waitUntil } from './statement-steps';

const RULES = { ...DEFAULT_RULES, isOn: true };

function inDays({ host }: Demo, days: number): string {
  return dateOf(Math.floor(host.clock.now() / DAY) + days);
}

async function protectOneLine({ call }: Demo, clientId: string) {
  const { items } = await call(listLines, { clientId, hideInactive: true });
  const [line, another] = items.filter(({ kitSerials }) => kitSerials.length > 0);
  if (!line || !another) return;
  const reason = "Carries the example village's emergency phone";
  await call(protectLine, { serviceLineNumber: line.serviceLineNumber, reason });
}

/** An e-mailed warning would date from today, so this client is warned by hand, two weeks ago. */
async function proposeSuspension(demo: Demo, clientId: string) {
  const { call } = demo;
  const { profile } = await call(getBillingProfile, { clientId });
  if (!profile) return;
  const saveEmails = (billingEmails: string[]) =>
    call(saveBillingProfile, { ...profile, version: undefined, billingEmails });
  const findCase = async () =>
    (await call(listSuspensions, {})).items.find((each) => each.clientId === clientId);

  await saveEmails([]);
  await call(setSuspensionRules, RULES);
  await waitUntil(async () => {
    const found = await findCase();
    return Boolean(found?.problem ?? found?.warnedOn);
  });
  const found = await findCase();
  if (found?.stage === 'unwarned') {
    await call(recordWarning, { clientId, caseId: found.caseId, warnedOn: inDays(demo, -14) });
  }
  await saveEmails(profile.billingEmails);
}

/** A reminder schedule, a promise to pay, a protected line, and a suspension that awaits approval. */
export const chaseDebts: DemoStep = {
  name: 'suspension',
  async run(demo) {
    const { call } = demo;
    const { items } = await call(listDebtors, {});
    const [latest, promising] = items.filter(
      ({ daysLate }) => (daysLate ?? 0) >= RULES.warnAfterDays,
    );
    if (promising) {
      const note = 'Example purchase order is being signed';
      await call(setReminderHold, {
        clientId: promising.clientId,
        promisedOn: inDays(demo, 10),
        note,
      });
    }
    if (latest) {
      await protectOneLine(demo, latest.clientId);
      await proposeSuspension(demo, latest.clientId);
    }
    await call(setReminderSchedule, { isOn: true, days: [-3, 1, 7, 14] });
  },
};
