import { useState, type SubmitEvent } from 'react';
import { useNavigate } from 'react-router-dom';
import { listAccounts } from '#shared/accounts/contracts';
import { submitRequest } from '#shared/requests/contracts';
import { requestMessageSchema, type RequestType } from '#shared/requests/messages';
import { accountLabel } from '../../lib/account-label';
import { useCommand, useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { Dialog, FormActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { dialogWidth, RequestFields } from './request-fields';
import { KINDS } from './request-kinds';
import { workflowPath } from './request-paths';
import { useDraft } from './use-draft';

const MANUAL_PRIORITY = 1;

/** A release cannot be undone, so the form never leaves the action to a default. */
const formSchema = requestMessageSchema.refine(
  (message) => message.type !== 'unlocking' || Boolean(message.action),
  { path: ['action'], message: 'Action is required' },
);

export function NewRequestDialog({ type, onClose }: { type: RequestType; onClose(): void }) {
  const { createLabel, fields } = KINDS[type];
  const isActivation = type === 'activation';
  // One id for as long as the dialog is open, so sending it again after a lost reply is harmless.
  const [requestId] = useState(() => `manual-${crypto.randomUUID()}`);
  const draft = useDraft(fields, {});
  const accounts = useRead(listAccounts, {}).data?.items ?? [];
  const accountNumber = draft.values.accountNumber || accounts[0]?.accountNumber;
  const create = useCommand(submitRequest, { success: 'Request submitted' });
  const navigate = useNavigate();

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fixed = { type, requestId, accountNumber, priority: MANUAL_PRIORITY };
    const message = draft.read(formSchema, fixed);
    if (message) create.mutate(message, { onSuccess: () => void navigate(workflowPath(message)) });
  };

  return (
    <Dialog
      title={createLabel}
      description={isActivation && 'Starlink bills the line from the moment that it is opened.'}
      width={dialogWidth(draft)}
      onClose={onClose}
    >
      <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-4">
        {accounts.length > 1 && (
          <SelectField
            label="Starlink Account"
            {...draft.bind('accountNumber')}
            value={accountNumber}
          >
            {accounts.map((account) => (
              <option key={account.accountNumber} value={account.accountNumber}>
                {accountLabel(account)}
              </option>
            ))}
          </SelectField>
        )}
        <RequestFields draft={draft} accountNumber={accountNumber} />
        {create.error && (
          <Notice
            tone="bad"
            title={
              isActivation ? 'Manual activation request failed' : 'Failed to create the request'
            }
          >
            {isActivation && 'Failed to create manual activation request: '}
            {create.error.message}
          </Notice>
        )}
        <FormActions busy={create.isPending} onClose={onClose}>
          Submit Request
        </FormActions>
      </form>
    </Dialog>
  );
}
