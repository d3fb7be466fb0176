import { monthName } from '#shared/statements/calendar';
import { finaliseStatements } from '#shared/statements/contracts';
import type { StatementMonth } from '#shared/statements/statement';
import { formatCount } from '../../lib/format';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';

interface FinaliseProps {
  month: string;
  draft: StatementMonth | undefined;
  isFirst: boolean;
  onStarted(runId: string): void;
  onClose(): void;
}

export function FinaliseDialog({ month, draft, isFirst, onStarted, onClose }: FinaliseProps) {
  const form = useForm(finaliseStatements, {
    initial: { month },
    ignoresEnter: true,
    onDone: ({ runId }) => {
      onStarted(runId);
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title={`Finalise ${monthName(month)}?`}
      description="Every client's statement is calculated afresh, frozen and saved as one CSV file. This cannot be undone: later changes become adjustments on the next month. If a line is flagged, it stops and shows you which."
      submitLabel="Finalise and Export"
      onClose={onClose}
    >
      {isFirst && (
        <Notice>This is your first month. Earlier months can never be billed here.</Notice>
      )}
      {draft && draft.flagCount > 0 && (
        <Checkbox
          label={`Finalise in spite of the flags shown (${formatCount(draft.flagCount)}). Unpriced lines are billed once they have a price.`}
          checked={form.values.acceptedFlags === draft.flagsDigest}
          onChange={(event) =>
            form.set('acceptedFlags', event.target.checked ? draft.flagsDigest : undefined)
          }
        />
      )}
    </FormDialog>
  );
}
