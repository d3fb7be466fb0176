import { MINUTE } from '#shared/time/durations';
import type { Fix } from '#shared/verdict/contracts';
import { reportingDishes } from './alert-rules';
import type { Evidence, Rule } from './evidence';
import { dataUsed, raised, sent } from './phrases';

export const QUOTA_ALERT = 'disabled_data_usage_exceeded_quota';
const DATA_ALERTS = [QUOTA_ALERT, 'data_overage_rate_limited'];

/** Until then, offering another top-up would invite buying twice for one shortage. */
const TOP_UP_TAKES = 15 * MINUTE;
const LOW_PERCENT = 90;

function moreData({ canTopUp, allowance }: Evidence): Fix {
  if (canTopUp) return { action: 'top_up' };
  return { action: allowance?.isOptedIn ? 'change_package' : 'opt_in' };
}

/** An opted-in line goes on at full speed, and a pool's figures are not the line's alone. */
function percentThatLimits({ allowance }: Evidence): number {
  if (!allowance?.used || allowance.isOptedIn || allowance.sharesPool) return 0;
  return allowance.used.percent;
}

function dataAlert(evidence: Evidence): string | null {
  for (const alert of DATA_ALERTS) {
    const dish = reportingDishes(evidence).find(({ alerts }) => alerts.includes(alert));
    if (dish) return raised(dish, alert);
  }
  return null;
}

export const outOfData: Rule = (evidence) => {
  const { allowance, commands, now, status } = evidence;
  const alert = dataAlert(evidence);
  if (!alert && percentThatLimits(evidence) < 100) return null;

  const topUp = commands.find(({ type, at }) => type === 'top_up' && now - at < TOP_UP_TAKES);
  if (topUp?.isConfirmed) {
    return {
      kind: 'topped_up',
      tone: 'info',
      headline: 'Topped up: waiting for Starlink to lift the limit',
      evidence: [sent(evidence, 'A top-up', topUp), ...(alert ? [alert] : [])],
      advice: 'More data has been bought. Give it a few minutes before buying any more.',
      fix: null,
    };
  }

  const isStopped = status === 'no_service';
  const slowed = alert ? 'Slowed' : 'Probably slowed';
  const isBehind = allowance?.used && allowance.used.percent < 100 && !allowance.sharesPool;
  return {
    kind: 'out_of_data',
    tone: isStopped ? 'bad' : 'warn',
    headline: `${isStopped ? 'No service' : slowed}: the priority data is used up`,
    evidence: [
      ...(alert ? [alert] : []),
      ...dataUsed(allowance),
      ...(isBehind ? ['The usage figures may be behind the dish.'] : []),
      ...(topUp ? [sent(evidence, 'A top-up', topUp)] : []),
    ],
    advice: `The equipment is fine. ${isStopped ? 'Service' : 'Full speed'} comes back with more data, or when the next cycle starts.`,
    fix: moreData(evidence),
  };
};

export const lowData: Rule = (evidence) => {
  if (percentThatLimits(evidence) < LOW_PERCENT) return null;
  return {
    kind: 'low_data',
    tone: 'warn',
    headline: 'Working, and nearly out of priority data',
    evidence: dataUsed(evidence.allowance),
    advice: 'The line works now. It slows down when the data runs out, unless more is added.',
    fix: moreData(evidence),
  };
};
