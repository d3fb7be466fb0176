import { useState } from 'react';
import { approveRequest, cancelRequest, type RequestDetail } from '#shared/requests/contracts';
import { useCommand } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/dialog';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { LinePreview } from './line-preview';
import { kitNames } from './request-kinds';
import { ResumeDialog } from './resume-dialog';

interface ActionProps {
  request: RequestDetail;
  onClose(): void;
}

function ApproveDialog({ request: { requestId, serviceLineNumber, kits }, onClose }: ActionProps) {
  // A refetch must not change what is being approved.
  const [shown] = useState(kits);
  const approve = useCommand(approveRequest, { success: 'Request approved' });
  return (
    <ConfirmDialog
      title={`Release ${kitNames(shown) || "this line's kits"}?`}
      description="The line is cancelled at once, and its kits leave the account, so any other account can add them. This cannot be undone."
      confirmLabel="Approve Release"
      isDangerous
      busy={approve.isPending}
      error={approve.error}
      onConfirm={() => approve.mutate({ requestId, kits: shown }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <LinePreview serviceLineNumber={serviceLineNumber ?? ''} />
    </ConfirmDialog>
  );
}

const LINE_CHOICES = [
  { value: true, label: 'End the line now, and take its kit off it' },
  { value: false, label: 'Keep the line. Starlink goes on billing it' },
];

function CancelDialog({ request, onClose }: ActionProps) {
  const { requestId, billedLine, serviceLineNumber } = request;
  const form = useForm(cancelRequest, {
    initial: { requestId },
    ignoresEnter: true,
    success: 'Request cancelled',
    onDone: onClose,
  });
  const hasLine = billedLine === 'exists';
  return (
    <FormDialog
      form={form}
      title="Cancel this request?"
      description="It cannot be resumed afterwards, and its sender is told."
      submitLabel="Cancel Request"
      cancelLabel="Keep Request"
      isDangerous
      disabled={hasLine && form.values.endLine === undefined}
      onClose={onClose}
    >
      {hasLine && (
        <RadioInput
          form={form}
          name="endLine"
          label={`Service line ${serviceLineNumber} is being billed`}
          options={LINE_CHOICES}
        />
      )}
    </FormDialog>
  );
}

const DIALOGS = { approve: ApproveDialog, cancel: CancelDialog, resume: ResumeDialog };

export function RequestActions({ request }: { request: RequestDetail }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  if (!useCanCall(cancelRequest)) return null;
  const { status, awaitingApproval, correctable } = request;
  const Open = open && DIALOGS[open];
  return (
    <>
      {(status === 'pending' || status === 'failed') && (
        <Button onClick={() => setOpen('cancel')}>Cancel Request</Button>
      )}
      {awaitingApproval && (
        <Button variant="primary" onClick={() => setOpen('approve')}>
          Approve
        </Button>
      )}
      {status === 'failed' && (
        <Button variant="primary" onClick={() => setOpen('resume')}>
          {correctable.length > 0 ? 'Correct and Resume' : 'Resume'}
        </Button>
      )}
      {Open && <Open request={request} onClose={() => setOpen(null)} />}
    </>
  );
}
