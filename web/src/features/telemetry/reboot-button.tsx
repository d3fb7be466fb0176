import { Power } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { rebootRouter, rebootTerminal } from '#shared/telemetry/contracts';
import { SECOND } from '#shared/time/durations';
import { routerName } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { useCanFor } from '../../lib/session';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/dialog';
import { isReporting } from './device-notices';

type Terminal = LineDetail['terminals'][number];

const PAUSE_AFTER_REBOOT = 5 * SECOND;

/** Starlink accepts a reboot whether or not it can reach the device. */
function unheardReboot(device: 'terminal' | 'router'): string {
  return `The reboot was sent, but the ${device} is not reporting and may not receive it. Check its power and cable.`;
}

interface RebootProps {
  line: LineDetail;
  label: string;
}

interface RebootButtonProps extends RebootProps {
  question: string;
  warning: string;
  command: { isPending: boolean; isSuccess: boolean; reset(): void };
  onConfirm(): void;
}

function RebootButton({ line, label, question, warning, command, onConfirm }: RebootButtonProps) {
  const [isAsking, setAsking] = useState(false);
  const { isPending, isSuccess, reset } = command;
  useEffect(() => {
    if (!isSuccess) return;
    const timer = setTimeout(reset, PAUSE_AFTER_REBOOT);
    return () => clearTimeout(timer);
  }, [isSuccess, reset]);

  if (!useCanFor('lines:operate', line.clientId)) return null;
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

export function RebootTerminal({ line, terminal, label }: RebootProps & { terminal: Terminal }) {
  const reboot = useCommand(rebootTerminal, {
    success: isReporting(terminal)
      ? 'Terminal reboot initiated successfully. The terminal will restart momentarily.'
      : unheardReboot('terminal'),
    failure: 'Failed to reboot terminal. Please try again.',
  });
  return (
    <RebootButton
      {...{ line, label }}
      question="Reboot this terminal?"
      warning="The site will have no internet for 2 to 5 minutes while the dish restarts."
      command={reboot}
      onConfirm={() =>
        reboot.mutate({
          serviceLineNumber: line.serviceLineNumber,
          terminalId: terminal.terminalId,
        })
      }
    />
  );
}

export function RebootRouter({
  line,
  router,
  label,
}: RebootProps & { router: Terminal['routers'][number] }) {
  const reboot = useCommand(rebootRouter, {
    success: isReporting(router)
      ? 'Router reboot initiated successfully. The router will restart momentarily.'
      : unheardReboot('router'),
    failure: 'Failed to reboot router. Please try again.',
  });
  return (
    <RebootButton
      {...{ line, label }}
      question={`Reboot ${routerName(router.routerId)}?`}
      warning="The reboot takes 3-5 minutes. Devices that use this router are disconnected until it is back."
      command={reboot}
      onConfirm={() =>
        reboot.mutate({ serviceLineNumber: line.serviceLineNumber, routerId: router.routerId })
      }
    />
  );
}
