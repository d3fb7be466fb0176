import type { LineDetail } from '#shared/fleet/contracts';
import type { TerminalReading } from '#shared/telemetry/contracts';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { Notice } from '../../ui/notice';
import { Stat } from '../../ui/stat';
import { DeviceNotices, isReporting } from './device-notices';
import { formatPercent, formatUptime, lastUpdated, MISSING, toneOf } from './reading-format';
import { RebootTerminal } from './reboot-button';

interface TerminalCardProps {
  line: LineDetail;
  terminal: LineDetail['terminals'][number];
  reading: TerminalReading | null;
}

export function TerminalCard({ line, terminal, reading }: TerminalCardProps) {
  const { terminalId, kitSerial } = terminal;
  const { signal = null, latency = null, packetLoss = null, obstruction = null } = reading ?? {};
  // Starlink has not confirmed the figure's unit, so its own alert decides the colour.
  const isObstructed = reading?.alerts.includes('high_time_obstruction');
  // A silent dish's last values must not look healthy.
  const live = <Tone,>(tone: Tone) => (isReporting(terminal) ? tone : undefined);

  return (
    <Card
      title="User Terminal Telemetry"
      description={reading && lastUpdated(reading.at)}
      actions={
        <>
          <StatusBadge status={terminal.status} />
          <RebootTerminal label="Reboot" {...{ line, terminal }} />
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
          tone={live(signal !== null && signal < 0.5 ? 'bad' : undefined)}
        >
          {formatPercent(signal)}
        </Stat>
        <Stat label="Latency" tone={live(toneOf(latency, 50, 100))}>
          {latency === null ? MISSING : `${latency} ms`}
        </Stat>
        <Stat label="Packet Loss" tone={live(toneOf(packetLoss, 0.01, 0.05))}>
          {formatPercent(packetLoss)}
        </Stat>
        <Stat label="Obstruction" tone={live(isObstructed ? 'bad' : undefined)}>
          {formatPercent(obstruction, 2)}
        </Stat>
      </div>
      <div className="-mt-1 grid grid-cols-2 gap-3 lg:grid-cols-4">
        <Stat label="Terminal Uptime">{formatUptime(reading?.uptimeSeconds ?? null)}</Stat>
        <Stat label="Software Version">
          <span className="font-mono text-xs font-normal">
            {reading?.softwareVersion ?? MISSING}
          </span>
        </Stat>
        <Stat label="Kit Number">{kitSerial ? <CopyId id={kitSerial} /> : MISSING}</Stat>
        <Stat label="Starlink ID">
          <CopyId id={terminalId.replace(/^ut/i, '')} />
        </Stat>
      </div>
    </Card>
  );
}
