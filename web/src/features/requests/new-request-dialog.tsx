import { useNavigate } from 'react-router-dom';
import { listAccounts } from '#shared/accounts/contracts';
import { submitRequest } from '#shared/requests/contracts';
import { type RequestType } from '#shared/requests/messages';
import { accountLabel } from '../../lib/account-label';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { dialogWidth, RequestFields } from './request-fields';
import { KINDS } from './request-kinds';
import { workflowPath } from '../../lib/request-paths';
import { draftOf, messageOf, type DraftValues } from './draft';
import { lastActivation, rememberActivation } from './last-activation';

const MANUAL_PRIORITY = 1;

interface NewRequestProps {
  type: RequestType;
  /** The line that the form starts with. */
  serviceLineNumber?: string;
  onClose(): void;
}

export function NewRequestDialog({ type, serviceLineNumber = '', onClose }: NewRequestProps) {
  const { createLabel, fields } = KINDS[type];
  const isActivation = type === 'activation';
  const accounts = useRead(listAccounts, {}).data?.items ?? [];
  const accountOf = (values: DraftValues) => values.accountNumber ?? accounts[0]?.accountNumber;
  const navigate = useNavigate();
  const form = useForm(submitRequest, {
    initial: { ...draftOf(), serviceLineNumber, ...(isActivation && lastActivation()) },
    toInput: (values: DraftValues, requestId) => ({
      ...messageOf(type, `manual-${requestId}`, values),
      // Any other request goes to its line's account.
      accountNumber: isActivation ? accountOf(values) : undefined,
      priority: MANUAL_PRIORITY,
    }),
    // A release cannot be undone, so the form never leaves the action to a default.
    check: ({ action, productId }) => ({
      action:
        (type === 'unlocking' && !action && 'Action is required') ||
        (action === 'resume_service' &&
          !productId &&
          'A line is resumed only once its price is shown'),
    }),
    ignoresEnter: type !== 'address_change',
    success: 'Request submitted',
    onDone(request) {
      if (isActivation) rememberActivation(form.values);
      void navigate(workflowPath(request));
    },
  });
  const renderError = ({ message }: Error) => (
    <Notice
      tone="bad"
      title={isActivation ? 'Manual activation request failed' : 'Failed to create the request'}
    >
      {isActivation && 'Failed to create manual activation request: '}
      {message}
    </Notice>
  );

  return (
    <FormDialog
      form={form}
      title={createLabel}
      description={isActivation && 'Starlink bills the line from the moment that it is opened.'}
      width={dialogWidth(fields)}
      submitLabel="Submit Request"
      renderError={renderError}
      onClose={onClose}
    >
      {isActivation && accounts.length > 1 && (
        <SelectInput
          form={form}
          name="accountNumber"
          label="Starlink Account"
          options={accounts.map((account) => ({
            value: account.accountNumber,
            label: accountLabel(account),
          }))}
        />
      )}
      <RequestFields form={form} fields={fields} accountNumber={accountOf(form.values)} />
    </FormDialog>
  );
}
