import { Link } from 'react-router-dom';
import { UPTIME_DAYS, type ClientHome } from '#shared/client-home/contracts';
import { formatMoney } from '#shared/money/money';
import { formatUptimePercent } from '#shared/outages/uptime-text';
import { getBalance } from '#shared/receivables/contracts';
import { unmonitoredText } from '#shared/service-report/wording';
import { counted, formatCount } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { forClient, paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanFor } from '../../lib/session';
import { Stat, StatGrid } from '../../ui/stat';
import { uptimeTone } from '../../ui/uptime-stats';

const LINK = 'font-medium text-accent hover:underline';

function SitesUp({ total, up, down, offAsExpected, unknown }: ClientHome['sites']) {
  const problems = [
    down > 0 && `${formatCount(down)} down`,
    offAsExpected > 0 && `${formatCount(offAsExpected)} off as expected`,
    unknown > 0 && `${formatCount(unknown)} not being monitored now`,
  ].filter(Boolean);
  const tone = down > 0 ? 'bad' : unknown === 0 && total > 0 ? 'good' : undefined;
  const calm = total > 0 ? 'All are up' : 'No site is in service';
  return (
    <Stat label="Sites up" tone={tone} note={problems.join(', ') || calm}>
      {unknown > 0 && unknown === total ? 'Unknown' : `${formatCount(up)} of ${formatCount(total)}`}
    </Stat>
  );
}

function Balance({ clientId }: { clientId: string }) {
  const { data, error } = useRead(getBalance, { clientId });
  const open = data?.balances.filter(({ owed }) => Number(owed) !== 0) ?? [];
  const overdue = open
    .filter((each) => Number(each.overdue) > 0)
    .map((each) => formatMoney(each.overdue, each.currency));
  const isOverdue = overdue.length > 0;
  return (
    <Stat
      label="Balance"
      tone={isOverdue ? 'bad' : undefined}
      note={data && (isOverdue ? `${overdue.join(' and ')} overdue` : 'Nothing is overdue')}
      action={
        <Link to={forClient(paths.ownInvoices, clientId)} className={LINK}>
          {open.some(({ owed }) => Number(owed) > 0) ? 'How to pay' : 'View invoices'}
        </Link>
      }
    >
      {!data && (error ? 'Not available' : '…')}
      {data && open.length === 0 && 'Nothing to pay'}
      {open.map(({ currency, owed }) => (
        <div key={currency}>
          {formatMoney(owed.replace('-', ''), currency)}
          {Number(owed) < 0 && ' in credit'}
        </div>
      ))}
    </Stat>
  );
}

export function Figures({ clientId, home }: { clientId: string; home: ClientHome }) {
  const { usage, uptime, sites } = home;
  const seesBalance = useCanFor('invoices:read', clientId);
  const missing =
    usage.missingSites > 0 && `${counted(usage.missingSites, 'site')} not reported yet`;
  const unmonitored = uptime.unknownMs > 0 ? `, ${unmonitoredText(uptime)} not monitored` : '';
  return (
    <StatGrid>
      <SitesUp {...sites} />
      <Stat label="Data used" note={missing || 'In the current cycles'}>
        {usage.totalGb === null ? 'Unknown' : formatGb(usage.totalGb)}
      </Stat>
      <Stat
        label="Uptime"
        tone={uptimeTone(uptime)}
        note={`Last ${UPTIME_DAYS} days${unmonitored}`}
        action={
          <Link to={forClient(paths.serviceReport, clientId)} className={LINK}>
            View report
          </Link>
        }
      >
        {formatUptimePercent(uptime)}
      </Stat>
      {seesBalance && <Balance clientId={clientId} />}
    </StatGrid>
  );
}
