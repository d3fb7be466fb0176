import clsx from 'clsx';
import type { UsageCycle, UsagePlan } from '#shared/usage/contracts';
import { formatGb } from '../../lib/gigabytes';
import { Badge } from '../../ui/badge';
import { formatDay } from './usage-format';

const NEARLY_USED_PERCENT = 80;

const FILLS = { info: 'bg-action', warn: 'bg-warn', bad: 'bg-bad' };

function outlook({ usedPercent, runsOutAt }: UsageCycle) {
  const percent = usedPercent ?? 0;
  if (percent >= 100) return { tone: 'bad', warning: 'Allowance used up' } as const;
  if (runsOutAt)
    return { tone: 'warn', warning: `On course to run out ${formatDay(runsOutAt)}` } as const;
  if (percent >= NEARLY_USED_PERCENT) return { tone: 'warn', warning: 'Nearly used up' } as const;
  return { tone: 'info', warning: null } as const;
}

function afterAllowance({ family, isOptedIn }: UsagePlan): string {
  if (!isOptedIn) return 'Not opted in: priority data stops once the allowance is used.';
  return family === 'blocks'
    ? 'Opted in: a top-up block is bought whenever the data runs out.'
    : 'Opted in: priority data past the allowance is charged per GB.';
}

export function AllowanceMeter({ cycle, plan }: { cycle: UsageCycle; plan: UsagePlan | null }) {
  const { allowanceGb, usedPercent } = cycle;
  if (allowanceGb === null || usedPercent === null) return null;
  const { tone, warning } = outlook(cycle);
  const filled = Math.min(100, usedPercent);
  const used = `${formatGb(cycle.priorityGb)} of ${formatGb(allowanceGb)} priority data`;
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-semibold">{`${usedPercent}% used`}</span>
        <span className="mr-auto text-muted">{used}</span>
        {warning && <Badge tone={tone}>{warning}</Badge>}
      </div>
      <div
        role="meter"
        aria-label="Allowance used"
        aria-valuenow={filled}
        aria-valuetext={used}
        className="h-2 overflow-hidden rounded-full bg-line"
      >
        <div className={clsx('h-full', FILLS[tone])} style={{ width: `${filled}%` }} />
      </div>
      {plan && cycle.isCurrent && (
        <p className="text-xs text-muted">
          {plan.sharesPool && 'Other lines draw on this pool too, so less may be left. '}
          {afterAllowance(plan)}
        </p>
      )}
    </div>
  );
}
