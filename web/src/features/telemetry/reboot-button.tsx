import { Power } from 'lucide-react';
import { useEffect, useState } from 'react';
import { SECOND } from '#shared/time/durations';
import { useCan } from '../../lib/session';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/dialog';

const PAUSE_AFTER_REBOOT = 5 * SECOND;

/** Starlink accepts a reboot whether or not it can reach the device. */
export function unheardReboot(device: 'terminal' | 'router'): string {
  return `The reboot was sent, but the ${device} is not reporting and may not receive it. Check its power and cable.`;
}

interface RebootButtonProps {
  label: string;
  question: string;
  warning: string;
  command: { isPending: boolean; isSuccess: boolean; reset(): void };
  onConfirm(): void;
}

export function RebootButton({ label, question, warning, command, onConfirm }: RebootButtonProps) {
  const [isAsking, setAsking] = useState(false);
  const { isPending, isSuccess, reset } = command;
  useEffect(() => {
    if (!isSuccess) return;
    const timer = setTimeout(reset, PAUSE_AFTER_REBOOT);
    return () => clearTimeout(timer);
  }, [isSuccess, reset]);

  if (!useCan('lines:operate')) return null;
  const busy = isPending || isSuccess;
  return (
    <>
      <Button icon={Power} busy={busy} onClick={() => setAsking(true)}>
        {busy ? 'Rebooting...' : label}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={question}
          description={warning}
          confirmLabel={label}
          isDangerous
          onClose={() => setAsking(false)}
          onConfirm={() => {
            setAsking(false);
            onConfirm();
          }}
        />
      )}
    </>
  );
}
