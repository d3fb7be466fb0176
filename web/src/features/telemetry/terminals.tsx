import { Fragment, type ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLatestTelemetry } from '#shared/telemetry/contracts';
import { useRead } from '../../lib/queries';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Tabs } from '../../ui/tabs';
import { HistoryCard } from './history-card';
import { IpCard } from './ip-card';
import { useLineView } from './line-view';
import { Routers } from './routers';
import { TerminalCard } from './terminal-card';
import { TELEMETRY_POLL_MS } from './use-chart';

interface TerminalsProps {
  line: LineDetail;
  routerConfiguration(routerId: string | null): ReactNode;
}

export function Terminals({ line, routerConfiguration }: TerminalsProps) {
  const { serviceLineNumber, terminals } = line;
  const [pickedId, pick] = useLineView('terminal');
  const query = useRead(
    getLatestTelemetry,
    { serviceLineNumber },
    { pollMs: TELEMETRY_POLL_MS, staleMs: TELEMETRY_POLL_MS },
  );
  const terminal =
    terminals.find((each) => each.terminalId === pickedId) ??
    terminals.find((each) => each.terminalId);
  if (!terminal) return <EmptyState title="Terminal Not Available" />;

  const { terminalId } = terminal;
  const latest = query.data?.terminals.find((each) => each.terminalId === terminalId);
  const sections = (
    <Fragment key={terminalId}>
      <QueryState query={query} errorTitle="Error loading telemetry data">
        {() => <TerminalCard line={line} terminal={terminal} reading={latest?.reading ?? null} />}
      </QueryState>
      <HistoryCard serviceLineNumber={serviceLineNumber} terminalId={terminalId} />
      {query.data && <IpCard line={line} addresses={latest?.addresses ?? null} />}
      <Routers
        line={line}
        routers={terminal.routers}
        latest={query.data}
        configuration={routerConfiguration}
      />
    </Fragment>
  );
  if (terminals.length === 1) return sections;

  const tabs = terminals.map((each) => ({
    value: each.terminalId,
    label: each.nickname ?? each.kitSerial ?? each.terminalId,
  }));
  return (
    <Tabs label="Terminals" tabs={tabs} value={terminalId} onChange={pick}>
      {sections}
    </Tabs>
  );
}
