import { may } from '#shared/access/principal';
import { DAY, MINUTE } from '#shared/time/durations';
import { scheduleAt } from '../downtime/expected';
import { Cache } from '../platform/cache';
import { defineCondition, oncePerMoment, type Occurrence, type View } from './condition';
import { openLine } from './line-condition';
import { readFleetFacts, type FleetFacts, type LineFacts } from './line-facts';
import { loadMonthlyCosts } from '../statements/monthly-costs';

const IDLE_AFTER = 7 * DAY;

const REASONS = {
  no_terminal: 'no terminal',
  no_traffic: 'no traffic for a week or more',
  no_client: 'no client',
};
type Reason = keyof typeof REASONS;

function hasNoTraffic({ line, cycle, outage }: LineFacts, now: number): boolean {
  if (line.downtime && scheduleAt(line, now).type === 'on_demand') return false;
  if (outage && now - outage.start >= IDLE_AFTER) return true;
  if (cycle?.totalGb !== 0) return false;
  const opened = line.startDate ? Date.parse(line.startDate) : 0;
  return now - Math.max(Date.parse(cycle.startDate), opened) >= IDLE_AFTER;
}

function reasonsOf(facts: LineFacts, now: number): Reason[] {
  const reasons: Reason[] = [];
  if (facts.line.suspension) return reasons;
  if (facts.line.terminals.length === 0) reasons.push('no_terminal');
  else if (hasNoTraffic(facts, now)) reasons.push('no_traffic');
  if (facts.line.clientId === null) reasons.push('no_client');
  return reasons;
}

async function findWaste({ lines, now }: FleetFacts) {
  const wasted = lines
    .map((facts) => ({ facts, reasons: reasonsOf(facts, now) }))
    .filter(({ reasons }) => reasons.length > 0);
  return { wasted, costOf: await loadMonthlyCosts(wasted.map(({ facts }) => facts.line)) };
}
type Waste = Awaited<ReturnType<typeof findWaste>>;

const wasteCache = new Cache<Waste>(MINUTE);

const readWaste = oncePerMoment(async (moment) => {
  const fleet = await readFleetFacts(moment);
  return wasteCache.get('waste', () => findWaste(fleet), fleet);
});

/** A line is listed under its first reason alone, so that its cost is counted once. */
function wastedFor(reason: Reason) {
  return ({ wasted, costOf }: Waste, view: View): Occurrence[] =>
    wasted
      .filter(({ reasons }) => reasons[0] === reason)
      .map(({ facts: { line, about }, reasons }) => {
        const ending = line.endDate ? ` Service ends on ${line.endDate.slice(0, 10)}.` : '';
        const detail = `Billed with ${reasons.map((each) => REASONS[each]).join(' and ')}.${ending}`;
        const monthlyCost = view === 'billing' ? costOf(line) : undefined;
        return {
          about,
          detail,
          since: null,
          monthlyCost,
          weight: Number(monthlyCost?.amount ?? 0),
        };
      });
}

export const noTerminal = defineCondition({
  kind: 'no_terminal',
  isForClients: false,
  row: {
    label: 'No Terminal',
    severity: 'neutral',
    action: (occurrence, caller) => {
      if (!may(caller, 'terminals:manage')) return openLine('Review Line')(occurrence);
      const query = new URLSearchParams({ search: occurrence.about.subject.id });
      return { label: 'Add Terminal', to: `/configs/subscriptions?${query}` };
    },
  },
  read: readWaste,
  find: wastedFor('no_terminal'),
});

export const noTraffic = defineCondition({
  kind: 'no_traffic',
  isForClients: false,
  row: { label: 'No Traffic', severity: 'neutral', action: openLine('Review Service') },
  read: readWaste,
  find: wastedFor('no_traffic'),
});

export const noClient = defineCondition({
  kind: 'no_client',
  isForClients: false,
  row: {
    label: 'No Client',
    severity: 'neutral',
    action: (occurrence) => ({ ...openLine('Assign Client')(occurrence), dialog: 'assign_client' }),
  },
  read: readWaste,
  find: wastedFor('no_client'),
});
