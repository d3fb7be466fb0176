import { ArrowRight } from 'lucide-react';
import { Link } from 'react-router-dom';
import {
  getClientMoney,
  getClientService,
  type ClientMoney,
  type ClientService,
} from '#shared/client-figures/contracts';
import type { CountedClient } from '#shared/clients/contracts';
import { formatMoney, type Money } from '#shared/money/money';
import { formatUptimePercent } from '#shared/outages/uptime-text';
import { COST_BASIS } from '#shared/statements/statement';
import { MINUTE } from '#shared/time/durations';
import { counted, formatCount } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Stat, StatGrid } from '../../ui/stat';
import { uptimeTone } from '../../ui/uptime-stats';
import { clientLinesBy } from '../../widgets/fleet-table/client-lines-by';

const POLL_MS = 5 * MINUTE;

function listed(amounts: Money[]): string {
  return amounts.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ');
}

const hasNegative = (amounts: Money[]) => amounts.some(({ amount }) => Number(amount) < 0);

function Open({ to, label }: { to: string; label: string }) {
  return (
    <Link to={to} aria-label={label} title={label} className="-m-1 p-1 hover:text-accent">
      <ArrowRight aria-hidden className="size-4" />
    </Link>
  );
}

/** Keeps the figures' places, so that the page does not move when they arrive. */
function Waiting({ labels, hasFailed }: { labels: string[]; hasFailed: boolean }) {
  return labels.map((label) => (
    <Stat key={label} label={label} note={hasFailed ? 'Could not be loaded' : 'Loading...'}>
      <span className="text-muted">–</span>
    </Stat>
  ));
}

function MoneyStats({ clientId, money }: { clientId: string; money: ClientMoney }) {
  const { owed, overdue, revenue, margin, marginMonth, costBasis } = money;
  const month = new Date(marginMonth).toLocaleDateString('en-US', {
    month: 'long',
    timeZone: 'UTC',
  });
  const standing = hasNegative(owed) ? 'In credit' : 'Nothing overdue';
  return (
    <>
      <Stat
        label="Balance"
        tone={overdue.length > 0 ? 'bad' : undefined}
        action={<Open to={paths.clientAccount(clientId)} label="Open the account" />}
        note={overdue.length > 0 ? `${listed(overdue)} overdue` : standing}
      >
        {listed(owed) || 'None'}
      </Stat>
      <Stat label="Revenue" note="Invoiced in 12 months, with tax">
        {listed(revenue) || 'None'}
      </Stat>
      <Stat
        label="Margin"
        tone={margin && hasNegative(margin) ? 'bad' : undefined}
        note={
          margin && costBasis
            ? `${month}, on ${COST_BASIS[costBasis].toLowerCase()}`
            : `No figure for ${month}`
        }
      >
        {margin ? listed(margin) : 'Not known'}
      </Stat>
    </>
  );
}

function ServiceStats({ client, service }: { client: CountedClient; service: ClientService }) {
  const { usedGb, measuredLines, uptime } = service;
  const { upMs, downMs, unknownMs } = uptime;
  const unknownPercent = Math.ceil((100 * unknownMs) / (upMs + downMs + unknownMs));
  const unmonitored = unknownMs > 0 ? `, ${unknownPercent}% not monitored` : '';
  return (
    <>
      <Stat
        label="Usage"
        action={<Open to={clientLinesBy(client.clientId, 'usedGb')} label="Usage by site" />}
        note={`This cycle, ${formatCount(measuredLines)} of ${counted(client.lineCount, 'line')}`}
      >
        {measuredLines > 0 ? formatGb(usedGb) : 'Not known'}
      </Stat>
      <Stat
        label="Uptime"
        tone={uptimeTone(uptime)}
        action={
          <Open to={clientLinesBy(client.clientId, 'uptimePercent')} label="Uptime by site" />
        }
        note={`${counted(uptime.outageCount, 'outage')} in 30 days${unmonitored}`}
      >
        {formatUptimePercent(uptime)}
      </Stat>
    </>
  );
}

export function ClientFigures({ client }: { client: CountedClient }) {
  const { clientId } = client;
  const seesMoney = useCanCall(getClientMoney);
  const money = useRead(getClientMoney, { clientId }, { enabled: seesMoney, pollMs: POLL_MS });
  const service = useRead(getClientService, { clientId }, { pollMs: POLL_MS });
  const failed = [money, service].find((query) => query.error);
  return (
    <>
      <StatGrid>
        {money.data && <MoneyStats clientId={clientId} money={money.data} />}
        {seesMoney && !money.data && (
          <Waiting labels={['Balance', 'Revenue', 'Margin']} hasFailed={money.isError} />
        )}
        {service.data ? (
          <ServiceStats client={client} service={service.data} />
        ) : (
          <Waiting labels={['Usage', 'Uptime']} hasFailed={service.isError} />
        )}
      </StatGrid>
      {failed && (
        <Notice
          tone="warn"
          title="These figures may be missing or out of date"
          action={<Button onClick={() => void failed.refetch()}>Try Again</Button>}
        >
          {failed.error?.message}
        </Notice>
      )}
    </>
  );
}
