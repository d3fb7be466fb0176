import { useMutation } from '@tanstack/react-query';
import { LoaderCircle } from 'lucide-react';
import type { ComponentType } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import {
  endService,
  getLinePlan,
  renameLine,
  resumeService,
  setOverage,
  setRecurringData,
  topUpLine,
} from '#shared/line-actions/contracts';
import { callApi } from '../../lib/api';
import { useCanCall } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { endingDate, type ActionProps } from './action-dialog';
import { OverageDialog, RecurringDataDialog, TopUpDialog } from './data-dialogs';
import { EndServiceDialog, RenameDialog, ResumeDialog } from './service-dialogs';

export function LineActions({ line }: { line: LineDetail }) {
  // Each dialog opens on the plan as Starlink has it at that moment, never on a cached one.
  const opened = useMutation({
    mutationFn: async (Action: ComponentType<ActionProps>) => ({
      Action,
      plan: await callApi(getLinePlan, { serviceLineNumber: line.serviceLineNumber }),
    }),
    onError: (error) => toastError("Failed to load the line's plan", error),
  });
  const canReadPlan = useCanCall(getLinePlan);
  const isEnding = line.active && line.endDate !== null;
  const item = (label: string, Action: ComponentType<ActionProps>, isPossible = line.active) => ({
    label,
    disabled: !isPossible || opened.isPending,
    onSelect: () => opened.mutate(Action),
  });

  const items = [
    useCanCall(topUpLine) && item('Top Up Data', TopUpDialog),
    useCanCall(setRecurringData) && item('Change Recurring Data', RecurringDataDialog),
    useCanCall(setOverage) && item('Overage', OverageDialog),
    useCanCall(renameLine) && item('Rename', RenameDialog, true),
    useCanCall(resumeService) && item('Resume Service', ResumeDialog, !line.active || isEnding),
    useCanCall(endService) && { ...item('Cancel Service', EndServiceDialog), isDangerous: true },
  ].filter((offered) => offered !== false);

  return (
    <>
      {isEnding && <Badge tone="warn">Ends on {endingDate(line.endDate)}</Badge>}
      {opened.isPending && (
        <LoaderCircle role="img" aria-label="Loading" className="size-4 animate-spin" />
      )}
      {canReadPlan && items.length > 0 && (
        <ActionMenu label="Line Actions" showLabel items={items} />
      )}
      {opened.data && (
        <opened.data.Action line={line} plan={opened.data.plan} onClose={opened.reset} />
      )}
    </>
  );
}
