import { useState } from 'react';
import { resetUsageRound } from '#shared/usage/contracts';
import { useCommand } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { ActionMenu } from '../../ui/action-menu';
import { ConfirmDialog } from '../../ui/dialog';
import { rereadRound } from './live-reads';

const RESETS = [
  {
    scope: 'round',
    label: 'Reset Current Round',
    effect: "This round's synced and failed lines return to pending, and are fetched again.",
  },
  {
    scope: 'system',
    label: 'Reset Entire System',
    effect:
      'Every line returns to pending in round 1. Sync times, failure counts and errors are cleared.',
  },
] as const;

export function ResetMenu({ accountNumber }: { accountNumber: string }) {
  const [asked, setAsked] = useState<(typeof RESETS)[number] | null>(null);
  const reset = useCommand(resetUsageRound, { success: 'Every line is pending again' });
  const items = RESETS.map((each) => ({
    label: each.label,
    isDangerous: each.scope === 'system',
    onSelect: () => setAsked(each),
  }));
  const outcome = {
    onSuccess: () => setAsked(null),
    onError: (error: Error) => toastError('Reset Failed', error.message || 'Failed to reset'),
    onSettled: rereadRound,
  };

  return (
    <>
      <ActionMenu label="Reset Options" showLabel items={items} />
      {asked && (
        <ConfirmDialog
          title={asked.label}
          description={`${asked.effect} No usage data is deleted.`}
          confirmLabel={asked.label}
          isDangerous={asked.scope === 'system'}
          busy={reset.isPending}
          onConfirm={() => reset.mutate({ accountNumber, scope: asked.scope }, outcome)}
          onClose={() => setAsked(null)}
        />
      )}
    </>
  );
}
