import { utcDay } from '#shared/time/utc-day';
import type { Rule } from './evidence';
import { ago, sent } from './phrases';

const cancelled: Rule = ({ isActive, endedAt }) => {
  if (isActive) return null;
  return {
    kind: 'cancelled',
    tone: 'info',
    headline: 'No service: this line is cancelled',
    evidence: [
      endedAt ? `Its service ended on ${utcDay(endedAt)}.` : 'Starlink lists it as inactive.',
    ],
    advice: 'The subscription has ended. Service comes back once it is resumed.',
    fix: { action: 'resume' },
  };
};

const restoring: Rule = ({ suspension }) => {
  if (!suspension?.isRestoring) return null;
  const problem = suspension.problem ? [`The last try failed: ${suspension.problem}`] : [];
  return {
    kind: 'restoring',
    tone: 'warn',
    headline: 'Service is being restored',
    evidence: ['The suspension has ended. Restoring is tried every 5 minutes.', ...problem],
    advice: 'Leave the dish powered. There is nothing more for you to do.',
    fix: null,
  };
};

const suspended: Rule = (evidence) => {
  const { status, suspension } = evidence;
  if (status !== 'suspended') return null;
  if (!suspension) {
    return {
      kind: 'suspended',
      tone: 'bad',
      headline: 'No service: this line is suspended',
      evidence: ['Its dish is detached from the line.'],
      advice: 'Leave the dish installed and powered, and ask us to restore the service.',
      fix: { action: 'contact' },
    };
  }
  return {
    kind: 'suspended',
    tone: 'bad',
    headline: 'No service: suspended for non-payment',
    evidence: [`Service was suspended ${ago(evidence, suspension.at)}.`],
    advice: 'Service comes back once the overdue invoices are paid. Leave the dish powered.',
    fix: { action: 'settle_account' },
  };
};

const noDish: Rule = (evidence) => {
  if (evidence.dishes.length > 0) return null;
  const removal = evidence.commands.find(({ type }) => type === 'detach');
  return {
    kind: 'no_dish',
    tone: 'bad',
    headline: 'No service: there is no dish on this line',
    evidence: [
      'The line is active, and Starlink lists no terminal on it.',
      ...(removal ? [sent(evidence, 'The order to remove its dish', removal)] : []),
    ],
    advice: 'A dish has to be added to the line. Have the kit number from its box ready.',
    fix: { action: 'add_dish' },
  };
};

const notMonitored: Rule = ({ status, statusReason }) => {
  if (status !== 'unknown') return null;
  return {
    kind: 'not_monitored',
    tone: 'info',
    headline: 'Not known: the portal has no current readings',
    evidence: [`${statusReason ?? 'Telemetry is not arriving'}. That says nothing about the site.`],
    advice: 'We cannot see the line just now. The Starlink app on site shows its state.',
    fix: { action: 'check_collection' },
  };
};

/** Lines of which no service is expected, or nothing is known. */
export const STANDING_RULES = [cancelled, restoring, suspended, noDish, notMonitored];
