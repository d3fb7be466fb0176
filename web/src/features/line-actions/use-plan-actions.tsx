import { useMutation } from '@tanstack/react-query';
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
import type { ActionProps } from './action-dialog';
import { OverageDialog, RecurringDataDialog, TopUpDialog } from './data-dialogs';
import { EndServiceDialog, RenameDialog, ResumeDialog } from './service-dialogs';

/** The actions that are priced from a line's plan. One that the user may not take is false. */
export function usePlanActions(line: LineDetail) {
  // Each dialog opens on the plan as Starlink has it at that moment, never on a cached one.
  const opened = useMutation({
    mutationFn: async (Action: ComponentType<ActionProps>) => ({
      Action,
      plan: await callApi(getLinePlan, { serviceLineNumber: line.serviceLineNumber }),
    }),
    onError: (error) => toastError("Failed to load the line's plan", error),
  });
  const canReadPlan = useCanCall(getLinePlan);
  const action = (label: string, Action: ComponentType<ActionProps>, isPossible = line.active) =>
    canReadPlan && {
      label,
      disabled: !isPossible || opened.isPending,
      onSelect: () => opened.mutate(Action),
    };

  const canResume = !line.active || line.endDate !== null;
  const cancel = useCanCall(endService) && action('Cancel Service', EndServiceDialog);
  return {
    actions: {
      topUp: useCanCall(topUpLine) && action('Top Up Data', TopUpDialog),
      recurringData:
        useCanCall(setRecurringData) && action('Change Recurring Data', RecurringDataDialog),
      overage: useCanCall(setOverage) && action('Overage', OverageDialog),
      rename: useCanCall(renameLine) && action('Rename', RenameDialog, true),
      resume: useCanCall(resumeService) && action('Resume Service', ResumeDialog, canResume),
      cancel: cancel && { ...cancel, isDangerous: true },
    },
    isOpening: opened.isPending,
    dialog: opened.data && (
      <opened.data.Action line={line} plan={opened.data.plan} onClose={opened.reset} />
    ),
  };
}
