import { addTerminal, type Subscription } from '#shared/terminals/contracts';
import { formatWait, waitMessage } from '#shared/terminals/devices';
import { formatAgo, lineName } from '../../lib/format';
import { Badge } from '../../ui/badge';
import { FormDialog } from '../../widgets/form/form';
import { useField, useForm } from '../../widgets/form/use-form';
import { DeviceCombobox } from './device-combobox';
import { kitName, KitName } from './kit-name';
import { ReasonField } from './reason-field';
import { useCandidates } from './use-candidates';

function hintFor({ match, isLoading, error }: ReturnType<typeof useCandidates>): string {
  if (match) return `Terminal ${match.terminalId}`;
  if (error) return `Suggestions could not be loaded: ${error.message}`;
  if (isLoading) return 'Looking for available terminals...';
  return 'A kit that is not on your Starlink account yet is added to it first.';
}

interface AddTerminalProps {
  line: Pick<Subscription, 'serviceLineNumber' | 'nickname'>;
  onClose(): void;
}

export function AddTerminalDialog({ line, onClose }: AddTerminalProps) {
  const { serviceLineNumber } = line;
  const form = useForm(addTerminal, {
    initial: { serviceLineNumber, device: '', reason: '' },
    success: (kit) => `Added ${kitName(kit)} to ${lineName(line)}`,
    onDone: onClose,
  });
  const device = useField(form, 'device');
  const reason = useField(form, 'reason');
  const candidates = useCandidates(serviceLineNumber, device.value);
  const { recent, suggestions, match } = candidates;
  const waitMs = match?.waitMs ?? 0;
  const pick = (text: string) => {
    device.onChange(text);
    form.clearOutcome();
  };

  return (
    <FormDialog
      form={form}
      submitLabel="Add Terminal"
      busyLabel="Adding..."
      errorTitle="Failed to add terminal"
      disabled={waitMs > 0}
      title="Add Starlink"
      description={`${lineName(line)} (${serviceLineNumber})`}
      onClose={onClose}
    >
      <DeviceCombobox
        value={device.value}
        suggestions={match ? [] : suggestions}
        hint={hintFor(candidates)}
        error={device.error}
        onChange={pick}
      />
      {/* A timer, unlike an alert, is not read out again each second. */}
      {waitMs > 0 && (
        <p role="timer" className="font-medium text-warn">
          {waitMessage(waitMs)}
        </p>
      )}
      {recent.length > 0 && (
        <fieldset className="grid min-w-0 grid-cols-1 gap-1">
          <legend className="mb-1.5 font-medium">Recently removed from this line</legend>
          {recent.map((kit) => (
            <button
              key={kit.terminalId}
              type="button"
              onClick={() => pick(kitName(kit))}
              className="flex items-center justify-between gap-2 rounded-md border px-3 py-1.5 hover:bg-raised"
            >
              <KitName kit={kit} />
              {kit.waitMs > 0 ? (
                <Badge tone="warn">Wait {formatWait(kit.waitMs)}</Badge>
              ) : (
                <Badge>{formatAgo(kit.removedAt)}</Badge>
              )}
            </button>
          ))}
        </fieldset>
      )}
      <ReasonField {...reason} />
    </FormDialog>
  );
}
