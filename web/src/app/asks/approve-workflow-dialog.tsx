import { listAccounts } from '#shared/accounts/contracts';
import { titleOf } from '#shared/asks/ask';
import { approveAsk } from '#shared/asks/contracts';
import type { DecisionProps } from '../../features/asks/closing-dialogs';
import { correctionsOf, draftOf, type DraftValues } from '../../features/requests/draft';
import { dialogWidth, RequestFields } from '../../features/requests/request-fields';
import { accountLabel } from '../../lib/account-label';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const OF_NEW_SITE = ['serviceLineName', 'kitId', 'productId', 'recurringDataBlocks', 'address'];

/** The form of an activation or an address change, filled in from the request. */
export function ApproveWorkflowDialog({ ask, onClose }: DecisionProps) {
  const { askId, siteName, address, kitId, messages } = ask;
  const isNewSite = ask.kind === 'new_site';
  const fields = isNewSite ? OF_NEW_SITE : ['address'];
  const accounts = useRead(listAccounts, {}).data?.items ?? [];
  const accountOf = (values: DraftValues) => values.accountNumber ?? accounts[0]?.accountNumber;
  const form = useForm(approveAsk, {
    initial: draftOf({ serviceLineName: siteName, address, kitId }),
    toInput: (values: DraftValues) => ({
      ...correctionsOf(fields, values),
      askId,
      messagesSeen: messages.length,
      accountNumber: isNewSite ? accountOf(values) : undefined,
    }),
    check: ({ productId }) => ({ productId: isNewSite && !productId && 'Choose a product' }),
    ignoresEnter: true,
    success: 'Request approved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Approve Request"
      description={titleOf(ask)}
      width={dialogWidth(fields)}
      submitLabel={isNewSite ? 'Approve and Activate' : 'Approve and Move'}
      onClose={onClose}
    >
      {isNewSite && accounts.length > 1 && (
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
      {isNewSite && (
        <Notice>
          The line goes to {ask.clientName}. Starlink bills it from the moment that it is opened.
        </Notice>
      )}
    </FormDialog>
  );
}
