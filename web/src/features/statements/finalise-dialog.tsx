import { useState } from 'react';
import { monthName } from '#shared/statements/calendar';
import { finaliseStatements } from '#shared/statements/contracts';
import type { StatementMonth } from '#shared/statements/statement';
import { formatCount } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';

interface FinaliseProps {
  month: string;
  draft: StatementMonth | undefined;
  isFirst: boolean;
  onStarted(runId: string): void;
  onClose(): void;
}

export function FinaliseDialog({ month, draft, isFirst, onStarted, onClose }: FinaliseProps) {
  const [acceptedFlags, setAcceptedFlags] = useState<string>();
  const finalise = useCommand(finaliseStatements);
  const onSuccess = ({ runId }: { runId: string }) => {
    onStarted(runId);
    onClose();
  };
  return (
    <ConfirmDialog
      title={`Finalise ${monthName(month)}?`}
      description="Every client's statement is calculated afresh, frozen and saved as one CSV file. This cannot be undone: later changes become adjustments on the next month. If a line is flagged, it stops and shows you which."
      confirmLabel="Finalise and Export"
      busy={finalise.isPending}
      error={finalise.error}
      onConfirm={() => finalise.mutate({ month, acceptedFlags }, { onSuccess })}
      onClose={onClose}
    >
      {isFirst && (
        <Notice>This is your first month. Earlier months can never be billed here.</Notice>
      )}
      {draft && draft.flagCount > 0 && (
        <Checkbox
          label={`Finalise in spite of the flags shown (${formatCount(draft.flagCount)}). Unpriced lines are billed once they have a price.`}
          checked={acceptedFlags === draft.flagsDigest}
          onChange={(event) =>
            setAcceptedFlags(event.target.checked ? draft.flagsDigest : undefined)
          }
        />
      )}
    </ConfirmDialog>
  );
}
