import { RefreshCw, Settings } from 'lucide-react';
import { Link } from 'react-router-dom';
import { toast } from 'sonner';
import type * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { getRouter, refreshRouter } from '#shared/routers/contracts';
import { MINUTE } from '#shared/time/durations';
import { formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { Notice } from '../../ui/notice';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Facts } from '../../ui/stat';
import { filteringLabel } from './dns-labels';
import { WifiPassword } from './wifi-password';

type Router = z.infer<typeof getRouter.output>;

const NOT_REPORTED = <span className="text-muted">Not reported</span>;

function RouterInformation({ router }: { router: Router }) {
  const directLink = router.isDirectLinkToDish ? 'Yes' : 'No';
  return (
    <Card title="Router Information">
      <Facts
        facts={[
          ['Router ID', <CopyId id={router.routerId} />],
          ['Config ID', router.configId ? <CopyId id={router.configId} /> : 'None'],
          ['User Terminal ID', <CopyId id={router.terminalId} />],
          ['Direct Link to Dish', router.isDirectLinkToDish === null ? NOT_REPORTED : directLink],
          ['Last Synced', router.syncedAt ? formatDateTime(router.syncedAt) : 'Never'],
          ['Last Bonded', NOT_REPORTED],
        ]}
      />
    </Card>
  );
}

function NetworkConfiguration({ router: { routerId, network } }: { router: Router }) {
  const names: [string, string][] = network?.ssid5Ghz
    ? [
        ['2.4GHz SSID', network.ssid],
        ['5GHz SSID', network.ssid5Ghz],
      ]
    : [['SSID', network?.ssid ?? '']];
  const others: [string, string][] = network?.otherSsids.length
    ? [['Other Networks', network.otherSsids.join(', ')]]
    : [];
  return (
    <Card title="Network Configuration">
      {network ? (
        <Facts
          facts={[
            ...names,
            [
              'Password',
              <WifiPassword key={network.configId} routerId={routerId} config={network} />,
            ],
            ['Content Filtering', filteringLabel(network)],
            ...others,
          ]}
        />
      ) : (
        <p className="text-muted">No network configuration available</p>
      )}
    </Card>
  );
}

function RouterActions({ routerId }: { routerId: string }) {
  const refresh = useCommand(refreshRouter);
  const start = () =>
    refresh.mutate(
      { routerId },
      {
        onSuccess: () =>
          toast.success('Configuration Refreshed', {
            description: 'Router configuration data has been updated from Starlink.',
          }),
        onError: (error) =>
          toastError(
            'Refresh Failed',
            `Could not refresh router configuration data. ${messageOf(error)}`,
          ),
      },
    );
  return (
    <>
      <Button icon={RefreshCw} busy={refresh.isPending} onClick={start}>
        Refresh
      </Button>
      <Link to={paths.routerConfig(routerId)} className={buttonClass()}>
        <Settings aria-hidden className="size-4" />
        Configure
      </Link>
    </>
  );
}

function RouterDetails({ routerId }: { routerId: string }) {
  const query = useRead(getRouter, { routerId }, { pollMs: 5 * MINUTE });
  const isStaff = useCan('configs:manage');
  return (
    <QueryState query={query} errorTitle="No router information available">
      {(router) => (
        <>
          {isStaff && router.isInherited && (
            <Notice tone="warn" title="Another client may know this WiFi password">
              The line, the router or its configuration was theirs. Use Configure to set a new
              password and remove their other networks, or to replace its configuration.
            </Notice>
          )}
          <div className="grid gap-3 md:grid-cols-2">
            <RouterInformation router={router} />
            <NetworkConfiguration router={router} />
          </div>
        </>
      )}
    </QueryState>
  );
}

export function RouterConfiguration({ routerId }: { routerId: string | null }) {
  const canOperate = useCan('lines:operate');
  return (
    <Card
      title="Router Configuration"
      actions={routerId && canOperate && <RouterActions routerId={routerId} />}
    >
      {routerId ? (
        <RouterDetails key={routerId} routerId={routerId} />
      ) : (
        <EmptyState title="No routers found">
          This terminal does not have any routers associated with it.
        </EmptyState>
      )}
    </Card>
  );
}
