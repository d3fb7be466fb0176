import type { ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { Card } from '../../ui/card';
import { StatusBadge } from '../../ui/fleet/status-badge';
import { EmptyState } from '../../ui/query-state';
import { Tabs } from '../../ui/tabs';
import { useLineView } from './line-view';

interface TerminalsProps {
  line: LineDetail;
  routerConfiguration(routerId: string | null): ReactNode;
}

export function Terminals({ line, routerConfiguration }: TerminalsProps) {
  const [pickedId, pick] = useLineView('terminal');
  const [routerId, pickRouter] = useLineView('router');
  const { terminals } = line;
  const terminal = terminals.find((each) => each.terminalId === pickedId) ?? terminals[0];
  if (!terminal) return <EmptyState title="Terminal Not Available" />;
  const { routers } = terminal;
  const router = routers.length === 1 ? routers[0] : routers.find((r) => r.routerId === routerId);

  const sections = (
    <>
      <Card title="User Terminal Telemetry" actions={<StatusBadge status={terminal.status} />} />
      {routers.length === 0 ? (
        routerConfiguration(null)
      ) : (
        <Tabs
          label="Router Selection"
          tabs={routers.map((each) => ({
            value: each.routerId,
            label: `Router - ${each.routerId.slice(-8)}`,
          }))}
          value={router?.routerId ?? null}
          onChange={pickRouter}
        >
          {router ? (
            routerConfiguration(router.routerId)
          ) : (
            <EmptyState title="Please Select a Router..." />
          )}
        </Tabs>
      )}
    </>
  );
  if (terminals.length === 1) return sections;
  const tabs = terminals.map((each) => ({
    value: each.terminalId,
    label: each.nickname ?? each.kitSerial ?? each.terminalId,
  }));
  return (
    <Tabs label="Terminals" tabs={tabs} value={terminal.terminalId} onChange={pick}>
      {sections}
    </Tabs>
  );
}
