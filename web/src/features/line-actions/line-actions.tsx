import { useMutation } from '@tanstack/react-query';
import { LoaderCircle } from 'lucide-react';
import type { ComponentType } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLinePlan } from '#shared/line-actions/contracts';
import { callApi } from '../../lib/api';
import { useCan } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { billDate, type ActionProps } from './action-dialog';
import { OverageDialog, RecurringDataDialog, TopUpDialog } from './data-dialogs';
import { EndServiceDialog, RenameDialog, ResumeDialog } from './service-dialogs';

export function LineActions({ line }: { line: LineDetail }) {
  // Each dialog opens on the plan as Starlink has it at that moment, never on a cached one.
  const opened = useMutation({
    mutationFn: async (Action: ComponentType<ActionProps>) => ({
      Action,
      plan: await callApi(getLinePlan, { serviceLineNumber: line.serviceLineNumber }),
      purchaseId: crypto.randomUUID(),
    }),
    onError: (error) => toastError("Failed to load the line's plan", error),
  });
  const canManage = useCan('service:buy');
  const isEnding = line.active && line.endDate !== null;
  const item = (label: string, Action: ComponentType<ActionProps>, isPossible = line.active) => ({
    label,
    disabled: !isPossible || opened.isPending,
    onSelect: () => opened.mutate(Action),
  });

  return (
    <>
      {isEnding && <Badge tone="warn">Ends on {billDate(line.endDate)}</Badge>}
      {opened.isPending && (
        <LoaderCircle role="img" aria-label="Loading" className="size-4 animate-spin" />
      )}
      {canManage && (
        <ActionMenu
          label="Line Actions"
          showLabel
          items={[
            item('Top Up Data', TopUpDialog),
            item('Change Recurring Data', RecurringDataDialog),
            item('Overage', OverageDialog),
            item('Rename', RenameDialog, true),
            item('Resume Service', ResumeDialog, !line.active || isEnding),
            { ...item('Cancel Service', EndServiceDialog), isDangerous: true },
          ]}
        />
      )}
      {opened.data && (
        <opened.data.Action
          line={line}
          plan={opened.data.plan}
          purchaseId={opened.data.purchaseId}
          onClose={opened.reset}
        />
      )}
    </>
  );
}
