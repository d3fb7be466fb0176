import { toast } from 'sonner';
import { removeTerminal, type Subscription } from '#shared/terminals/contracts';
import { lineName } from '../../lib/format';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';
import { kitName, KitName } from './kit-name';
import { ReasonField } from './reason-field';

interface RemoveTerminalDialogProps {
  line: Subscription;
  /** Offers the line's partial removals, in place of its terminals. */
  isFinishing: boolean;
  onClose(): void;
}

export function RemoveTerminalDialog({ line, isFinishing, onClose }: RemoveTerminalDialogProps) {
  const kits = isFinishing ? line.partialRemovals : line.terminals;
  const form = useForm(removeTerminal, {
    initial: {
      serviceLineNumber: line.serviceLineNumber,
      terminalId: kits.length === 1 ? kits[0]?.terminalId : undefined,
      reason: '',
    },
    ignoresEnter: true,
    success: (result, { terminalId }) => {
      const id = `removal-${terminalId}`;
      if (result.status === 'removed') {
        toast.dismiss(id);
        const kit = kits.find((each) => each.terminalId === terminalId);
        return `Removed ${kit ? kitName(kit) : terminalId} from ${lineName(line)}`;
      }
      const options = { id, description: result.problem, duration: Infinity };
      toast.warning('The removal is not finished. The portal will keep trying.', options);
      return undefined;
    },
    failure: 'Failed to remove terminal',
    onDone: onClose,
  });
  const reason = useField(form, 'reason');
  const options = kits.map((kit) => ({ value: kit.terminalId, label: <KitName kit={kit} /> }));

  return (
    <FormDialog
      form={form}
      title={isFinishing ? 'Finish Removal' : 'Remove Starlink'}
      description={`${lineName(line)} (${line.serviceLineNumber})`}
      submitLabel="Remove Terminal"
      busyLabel="Removing..."
      isDangerous
      onClose={onClose}
    >
      <RadioInput form={form} name="terminalId" label="Terminal" options={options} />
      <ReasonField {...reason} />
      <Notice tone="warn" title={line.active ? 'Starlink keeps billing this line' : undefined}>
        The terminal loses service at once and stays on your account. It cannot be added to a line
        again for 10 minutes.
      </Notice>
    </FormDialog>
  );
}
