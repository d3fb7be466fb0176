import { useState } from 'react';
import { toast } from 'sonner';
import { removeTerminal, TERMINAL_REQUIRED, type Subscription } from '#shared/terminals/contracts';
import { lineName } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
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
  const [picked, setPicked] = useState(kits.length === 1 ? kits[0] : undefined);
  const [reason, setReason] = useState('');
  const [wasTried, setWasTried] = useState(false);
  const remove = useCommand(removeTerminal, { failure: 'Failed to remove terminal' });

  const confirm = async () => {
    setWasTried(true);
    if (!picked) return;
    const input = {
      serviceLineNumber: line.serviceLineNumber,
      terminalId: picked.terminalId,
      reason,
    };
    // Awaited, so that a partial result is still shown if the dialog was closed meanwhile.
    const result = await remove.mutateAsync(input).catch(() => null);
    if (!result) return;
    const id = `removal-${picked.terminalId}`;
    if (result.status === 'removed') {
      toast.dismiss(id);
      toast.success(`Removed ${kitName(picked)} from ${lineName(line)}`);
    } else {
      const options = { id, description: result.problem, duration: Infinity };
      toast.warning('The removal is not finished. The portal will keep trying.', options);
    }
    onClose();
  };

  return (
    <ConfirmDialog
      title={isFinishing ? 'Finish Removal' : 'Remove Starlink'}
      description={`${lineName(line)} (${line.serviceLineNumber})`}
      confirmLabel="Remove Terminal"
      busyLabel="Removing..."
      isDangerous
      busy={remove.isPending}
      onConfirm={() => void confirm()}
      onClose={onClose}
    >
      <fieldset className="grid min-w-0 gap-1.5">
        <legend className="mb-1.5 font-medium">Terminal</legend>
        {kits.map((kit) => (
          <label
            key={kit.terminalId}
            className="flex items-center gap-3 rounded-md border p-2.5 has-checked:border-accent"
          >
            <input
              type="radio"
              name="terminal"
              checked={kit === picked}
              onChange={() => setPicked(kit)}
              className="size-4 shrink-0 accent-action"
            />
            <KitName kit={kit} />
          </label>
        ))}
        {wasTried && !picked && (
          <p role="alert" className="text-xs text-bad">
            {TERMINAL_REQUIRED}
          </p>
        )}
      </fieldset>
      <ReasonField value={reason} onChange={setReason} />
      <Notice tone="warn" title={line.active ? 'Starlink keeps billing this line' : undefined}>
        The terminal loses service at once and stays on your account. It cannot be added to a line
        again for 10 minutes.
      </Notice>
    </ConfirmDialog>
  );
}
