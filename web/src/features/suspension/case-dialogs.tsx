import {
  approveSuspension,
  liftSuspension,
  recordWarning,
  type SuspensionCase,
} from '#shared/suspension/contracts';
import { amountsText, chargesText, sitesText } from '#shared/suspension/wording';
import { formatUtcDate } from '../../lib/format';
import { FormDialog } from '../../widgets/form/form';
import { DateInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

export interface CaseDialogProps {
  /** As it was when the dialog opened, so that what is confirmed is what was read. */
  shown: SuspensionCase;
  onClose(): void;
}

export function ApproveDialog({ shown, onClose }: CaseDialogProps) {
  const { clientId, caseId, clientName, sites, unpaid, cutOn } = shown;
  const form = useForm(approveSuspension, {
    initial: { clientId, caseId, serviceLineNumbers: sites.map((site) => site.serviceLineNumber) },
    ignoresEnter: true,
    success: 'Suspension approved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Suspend ${clientName}?`}
      description={`This takes ${sitesText(shown)} offline on ${cutOn && formatUtcDate(cutOn)}, until ${amountsText(unpaid)} is paid.`}
      submitLabel="Suspend"
      isDangerous
      onClose={onClose}
    >
      <ul
        aria-label="Sites to cut"
        tabIndex={0}
        className="max-h-48 overflow-auto rounded-md border p-2"
      >
        {sites.map((site) => (
          <li key={site.serviceLineNumber}>{site.name}</li>
        ))}
      </ul>
      <p className="text-muted">
        Each line is opted out of overage and its terminals are detached, which erases any L2VPN
        settings. {chargesText(shown)}
      </p>
    </FormDialog>
  );
}

export function LiftDialog({ shown: { clientId, caseId, clientName }, onClose }: CaseDialogProps) {
  const form = useForm(liftSuspension, {
    initial: { clientId, caseId, promisedOn: '' },
    success: `${clientName} has more time`,
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Give ${clientName} More Time`}
      description="Any site that was cut is restored. If they have not paid by this date, they are warned again."
      submitLabel="Give More Time"
      onClose={onClose}
    >
      <DateInput form={form} name="promisedOn" label="Pay By" required />
    </FormDialog>
  );
}

export function WarningDialog({
  shown: { clientId, caseId, clientName },
  onClose,
}: CaseDialogProps) {
  const form = useForm(recordWarning, {
    initial: { clientId, caseId, warnedOn: '' },
    success: 'Warning recorded',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Record a Warning to ${clientName}`}
      description="Only if you have told them yourself that their service will be suspended."
      submitLabel="Record Warning"
      onClose={onClose}
    >
      <DateInput form={form} name="warnedOn" label="Warned On" required />
    </FormDialog>
  );
}
