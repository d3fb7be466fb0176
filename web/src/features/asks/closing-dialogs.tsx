import { MAX_TEXT, titleOf } from '#shared/asks/ask';
import { approveAsk, declineAsk, withdrawAsk, type AskDetail } from '#shared/asks/contracts';
import { FormDialog } from '../../widgets/form/form';
import { TextAreaInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

export interface DecisionProps {
  /** As it was when the dialog opened, so that a reply since then stops an approval. */
  ask: AskDetail;
  onClose(): void;
}

export function DeclineDialog({ ask, onClose }: DecisionProps) {
  const form = useForm(declineAsk, {
    initial: { askId: ask.askId, reason: '' },
    success: 'Request declined',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Decline Request"
      description={titleOf(ask)}
      submitLabel="Decline"
      isDangerous
      onClose={onClose}
    >
      <TextAreaInput
        form={form}
        name="reason"
        label="Reason"
        hint={`${ask.askedBy} reads this.`}
        maxLength={MAX_TEXT}
      />
    </FormDialog>
  );
}

export function ResolveDialog({ ask, onClose }: DecisionProps) {
  const form = useForm(approveAsk, {
    initial: { askId: ask.askId, messagesSeen: ask.messages.length, note: '' },
    success: 'Request resolved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Resolve Request"
      description="This closes the request, and changes nothing on the line."
      submitLabel="Resolve"
      onClose={onClose}
    >
      <TextAreaInput
        form={form}
        name="note"
        label="What was done"
        hint={`${ask.askedBy} reads this.`}
        maxLength={MAX_TEXT}
      />
    </FormDialog>
  );
}

export function WithdrawDialog({ ask, onClose }: DecisionProps) {
  const form = useForm(withdrawAsk, {
    initial: { askId: ask.askId },
    success: 'Request withdrawn',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Withdraw Request"
      description={titleOf(ask)}
      submitLabel="Withdraw"
      cancelLabel="Keep It"
      onClose={onClose}
    />
  );
}
