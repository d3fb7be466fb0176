import { useState, type FormEvent } from 'react';
import { addTerminal, deviceSchema, type Subscription } from '#shared/terminals/contracts';
import { formatWait, waitMessage } from '#shared/terminals/devices';
import { formatAgo, lineName } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Dialog, FormActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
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

export function AddTerminalDialog({ line, onClose }: { line: Subscription; onClose(): void }) {
  const { serviceLineNumber } = line;
  const [device, setDevice] = useState('');
  const [reason, setReason] = useState('');
  const [problem, setProblem] = useState<string>();
  const candidates = useCandidates(serviceLineNumber, device);
  const { recent, suggestions, match } = candidates;
  const waitMs = match?.waitMs ?? 0;
  const add = useCommand(addTerminal, {
    success: (kit) => `Added ${kitName(kit)} to ${lineName(line)}`,
  });

  const pick = (text: string) => {
    setDevice(text);
    setProblem(undefined);
    if (add.error) add.reset();
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const { error } = deviceSchema.safeParse(device);
    if (error) setProblem(error.issues[0]?.message);
    else add.mutate({ serviceLineNumber, device, reason }, { onSuccess: onClose });
  };

  return (
    <Dialog
      title="Add Starlink"
      description={`${lineName(line)} (${serviceLineNumber})`}
      onClose={onClose}
    >
      <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-4">
        <DeviceCombobox
          value={device}
          suggestions={match ? [] : suggestions}
          hint={hintFor(candidates)}
          error={problem}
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
        <ReasonField value={reason} onChange={setReason} />
        {add.error && (
          <Notice tone="bad" title="Failed to add terminal">
            {add.error.message}
          </Notice>
        )}
        <FormActions busy={add.isPending} disabled={waitMs > 0} onClose={onClose}>
          {' '}
          {add.isPending ? 'Adding...' : 'Add Terminal'}
        </FormActions>
      </form>
    </Dialog>
  );
}
