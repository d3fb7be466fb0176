import { useState } from 'react';
import { approveRequest, cancelRequest, type RequestDetail } from '#shared/requests/contracts';
import { useCommand } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { Button } from '../../ui/button';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { LinePreview } from './line-preview';
import { ResumeDialog } from './resume-dialog';

interface ActionProps {
  request: RequestDetail;
  onClose(): void;
}

function ApproveDialog({ request: { requestId, serviceLineNumber }, onClose }: ActionProps) {
  const approve = useCommand(approveRequest, { success: 'Request approved' });
  return (
    <ConfirmDialog
      title="Release this line's kits?"
      description="The line is cancelled at once, and its kits leave the account, so any other account can add them. This cannot be undone."
      confirmLabel="Approve Release"
      isDangerous
      busy={approve.isPending}
      error={approve.error}
      onConfirm={() => approve.mutate({ requestId }, { onSuccess: onClose })}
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
  const cancel = useCommand(cancelRequest, { success: 'Request cancelled' });
  const [endLine, setEndLine] = useState<boolean>();
  const hasLine = billedLine === 'exists';
  return (
    <Dialog
      title="Cancel this request?"
      description="It cannot be resumed afterwards, and its sender is told."
      onClose={onClose}
    >
      {hasLine && (
        <fieldset className="min-w-0">
          <legend className="mb-1 font-medium">
            Service line {serviceLineNumber} is being billed
          </legend>
          {LINE_CHOICES.map(({ value, label }) => (
            <label key={label} className="flex min-h-8 items-center gap-2">
              <input
                type="radio"
                name="endLine"
                checked={endLine === value}
                onChange={() => setEndLine(value)}
                className="size-4 shrink-0 accent-action"
              />
              {label}
            </label>
          ))}
        </fieldset>
      )}
      {cancel.error && <Notice tone="bad">{cancel.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Keep Request</Button>
        <Button
          variant="danger"
          busy={cancel.isPending}
          disabled={hasLine && endLine === undefined}
          onClick={() => cancel.mutate({ requestId, endLine }, { onSuccess: onClose })}
        >
          Cancel Request
        </Button>
      </DialogActions>
    </Dialog>
  );
}

const DIALOGS = { approve: ApproveDialog, cancel: CancelDialog, resume: ResumeDialog };

export function RequestActions({ request }: { request: RequestDetail }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  if (!useCan('requests:manage')) return null;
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
