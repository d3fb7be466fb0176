import { Fragment, type ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import type { LatestTelemetry, RouterReading } from '#shared/telemetry/contracts';
import { routerName } from '../../lib/format';
import { Card } from '../../ui/card';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { EmptyState } from '../../ui/query-state';
import { Stat, StatGrid } from '../../ui/stat';
import { Tabs } from '../../ui/tabs';
import { DeviceNotices } from './device-notices';
import { useLineView } from './line-view';
import { formatFlag, formatUptime, lastUpdated, MISSING } from './reading-format';
import { RebootRouter } from './reboot-button';

type Router = LineDetail['terminals'][number]['routers'][number];

interface RouterCardProps {
  line: LineDetail;
  router: Router;
  reading: RouterReading | null;
}

function RouterCard({ line, router, reading }: RouterCardProps) {
  return (
    <Card
      title="Router Telemetry"
      description={reading && lastUpdated(reading.at)}
      actions={
        <>
          <StatusBadge status={router.status} />
          <RebootRouter label="Reboot Router" {...{ line, router }} />
        </>
      }
    >
      {reading ? (
        <>
          <DeviceNotices device={router} reading={reading} />
          <StatGrid>
            <Stat label="Router Uptime">{formatUptime(reading.uptimeSeconds)}</Stat>
            <Stat label="Connected Clients">{reading.clients ?? MISSING}</Stat>
            <Stat label="2.4GHz Clients">{reading.clients2Ghz ?? MISSING}</Stat>
            <Stat label="5GHz Clients">{reading.clients5Ghz ?? MISSING}</Stat>
            <Stat label="Ethernet Clients">{reading.clientsEthernet ?? MISSING}</Stat>
            <Stat label="WiFi Repeater Mode">{formatFlag(reading.isRepeater)}</Stat>
            <Stat label="WiFi Bypass Mode">{formatFlag(reading.isBypassed)}</Stat>
          </StatGrid>
        </>
      ) : (
        <EmptyState title={`No telemetry data available for ${routerName(router.routerId)}`} />
      )}
    </Card>
  );
}

interface RoutersProps {
  line: LineDetail;
  routers: Router[];
  /** Undefined until the readings have loaded. */
  latest: LatestTelemetry | undefined;
  configuration(routerId: string | null): ReactNode;
}

export function Routers({ line, routers, latest, configuration }: RoutersProps) {
  const [pickedId, pick] = useLineView('router');
  if (routers.length === 0) return configuration(null);

  const readingOf = ({ routerId }: Router) =>
    latest?.routers.find((each) => each.routerId === routerId)?.reading ?? null;
  const tabs = routers.map((each) => ({
    value: each.routerId,
    label:
      routerName(each.routerId, readingOf(each)?.isRepeater) +
      (latest && !readingOf(each) ? ' (No data)' : ''),
  }));
  const router = routers.find((each) => routers.length === 1 || each.routerId === pickedId);
  return (
    <Tabs label="Router Selection" tabs={tabs} value={router?.routerId ?? null} onChange={pick}>
      {router ? (
        <Fragment key={router.routerId}>
          {latest && <RouterCard line={line} router={router} reading={readingOf(router)} />}
          {configuration(router.routerId)}
        </Fragment>
      ) : (
        <Card>
          <EmptyState title="Please Select a Router..." />
        </Card>
      )}
    </Tabs>
  );
}
