import { useState, type SubmitEvent } from 'react';
import { correctionsSchema, resumeRequest, type RequestDetail } from '#shared/requests/contracts';
import { useCommand } from '../../lib/queries';
import { Dialog, FormActions } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { dialogWidth, RequestFields } from './request-fields';
import { useDraft } from './use-draft';

export function ResumeDialog({ request, onClose }: { request: RequestDetail; onClose(): void }) {
  const { requestId, accountNumber, orderUnconfirmed } = request;
  const [fields] = useState(request.correctable);
  const draft = useDraft(fields, request.request);
  const [orderAgain, setOrderAgain] = useState(false);
  const resume = useCommand(resumeRequest, { success: 'Request resumed' });

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const corrections = draft.read(correctionsSchema);
    if (corrections) resume.mutate({ requestId, corrections, orderAgain }, { onSuccess: onClose });
  };

  return (
    <Dialog
      title="Resume this request"
      description="Completed steps are skipped, unless a correction changes what they did."
      width={dialogWidth(draft)}
      onClose={onClose}
    >
      <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-4">
        {orderUnconfirmed && (
          <Notice tone="warn" title="Starlink did not confirm the order">
            <p>Resuming looks for it again. Ordering twice could mean paying twice.</p>
            <Checkbox
              label="I have checked the Starlink account and it is not there: order again"
              checked={orderAgain}
              onChange={(event) => setOrderAgain(event.target.checked)}
            />
          </Notice>
        )}
        <RequestFields draft={draft} accountNumber={accountNumber} />
        {resume.error && <Notice tone="bad">{resume.error.message}</Notice>}
        <FormActions busy={resume.isPending} onClose={onClose}>
          {' '}
          Resume
        </FormActions>
      </form>
    </Dialog>
  );
}
