import type { LineDetail } from '#shared/fleet/contracts';
import { rebootTerminal, type TerminalReading } from '#shared/telemetry/contracts';
import { useCommand } from '../../lib/queries';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { Notice } from '../../ui/notice';
import { Stat } from '../../ui/stat';
import { DeviceNotices, isReporting } from './device-notices';
import { formatPercent, formatUptime, lastUpdated, MISSING, toneOf } from './reading-format';
import { RebootButton, unheardReboot } from './reboot-button';

interface TerminalCardProps {
  serviceLineNumber: string;
  terminal: LineDetail['terminals'][number];
  reading: TerminalReading | null;
}

export function TerminalCard({ serviceLineNumber, terminal, reading }: TerminalCardProps) {
  const { terminalId, kitSerial } = terminal;
  const reboot = useCommand(rebootTerminal, {
    success: isReporting(terminal)
      ? 'Terminal reboot initiated successfully. The terminal will restart momentarily.'
      : unheardReboot('terminal'),
    failure: 'Failed to reboot terminal. Please try again.',
  });
  const { signal = null, latency = null, packetLoss = null, obstruction = null } = reading ?? {};
  const note = reading && lastUpdated(reading.at);
  // Starlink has not confirmed the figure's unit, so its own alert decides the colour.
  const isObstructed = reading?.alerts.includes('high_time_obstruction');
  // A silent dish's last values must not look healthy.
  const live = <Tone,>(tone: Tone) => (isReporting(terminal) ? tone : undefined);

  return (
    <Card
      title="User Terminal Telemetry"
      actions={
        <>
          <StatusBadge status={terminal.status} />
          <RebootButton
            label="Reboot"
            question="Reboot this terminal?"
            warning="The site will have no internet for 2 to 5 minutes while the dish restarts."
            command={reboot}
            onConfirm={() => reboot.mutate({ serviceLineNumber, terminalId })}
          />
        </>
      }
    >
      {reading ? (
        <DeviceNotices device={terminal} reading={reading} />
      ) : (
        <Notice title="No telemetry data available for this terminal">
          {terminal.statusReason}
        </Notice>
      )}
      <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        <Stat
          label="Signal Quality"
          note={note}
          tone={live(signal !== null && signal < 0.5 ? 'bad' : undefined)}
        >
          {formatPercent(signal)}
        </Stat>
        <Stat label="Latency" note={note} tone={live(toneOf(latency, 50, 100))}>
          {latency === null ? MISSING : `${latency} ms`}
        </Stat>
        <Stat label="Packet Loss" note={note} tone={live(toneOf(packetLoss, 0.01, 0.05))}>
          {formatPercent(packetLoss)}
        </Stat>
        <Stat label="Obstruction" note={note} tone={live(isObstructed ? 'bad' : undefined)}>
          {formatPercent(obstruction, 2)}
        </Stat>
      </div>
      <div className="-mt-1 grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-4">
        <Stat label="Terminal Uptime" note={note}>
          {formatUptime(reading?.uptimeSeconds ?? null)}
        </Stat>
        <Stat label="Software Version" note={note}>
          <span className="font-mono text-xs font-normal">
            {reading?.softwareVersion ?? MISSING}
          </span>
        </Stat>
        <Stat label="Kit Number" note={note}>
          {kitSerial ? <CopyId id={kitSerial} /> : MISSING}
        </Stat>
        <Stat label="Starlink ID" note={note}>
          <CopyId id={terminalId.replace(/^ut/i, '')} />
        </Stat>
      </div>
    </Card>
  );
}
