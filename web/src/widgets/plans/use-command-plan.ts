import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { previewLineCommand } from '#shared/line-actions/contracts';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Plan, Shown } from '#shared/line-commands/plan';
import { formatMoney } from '#shared/money/money';
import { callApi } from '../../lib/api';

export interface CommandPlan {
  /** Null until it has arrived, and where there is a problem. */
  plan: Plan | null;
  problem: string | null;
  refetch(): void;
}

/**
 * What the command would cost and when it would apply, by the line as Starlink has it. The plan goes
 * into the form's `shown`, so that the order is refused if it has stopped being true.
 */
export function useCommandPlan(
  { set }: { set(name: 'shown', value: Shown | undefined): void },
  serviceLineNumber: string,
  command: LineCommand | null,
): CommandPlan {
  const { data, error, refetch } = useQuery({
    queryKey: [previewLineCommand.id, serviceLineNumber, command],
    queryFn: () =>
      command &&
      callApi(previewLineCommand, {
        serviceLineNumbers: [serviceLineNumber],
        command,
        isLive: true,
      }),
    // A price must not change under the pointer, nor come back from an earlier dialog.
    staleTime: Infinity,
    gcTime: 0,
  });
  const { plan = null, problem = null } = data?.items[0] ?? {};
  useEffect(() => set('shown', plan ?? undefined), [set, plan]);
  return { plan, problem: problem ?? error?.message ?? null, refetch: () => void refetch() };
}

export function formatPrice(price: Plan['price'] | undefined): string {
  if (price?.length === 0) return 'No charge';
  return price?.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ') ?? '—';
}
