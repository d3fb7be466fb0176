import { listAttention } from '#shared/attention/contracts';
import { getMoneyFigures } from '#shared/home/contracts';
import { listIncidents } from '#shared/incidents/contracts';
import { formatMoney } from '#shared/money/money';
import { listOrders } from '#shared/requests/contracts';
import { addMonths, monthName } from '#shared/statements/calendar';
import { MINUTE } from '#shared/time/durations';
import { counted, formatCount } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Figure, type FigureProps } from './figure';

const withoutYear = (month: string) => monthName(month).replace(/ \d+$/, '');

/** Lines in an incident have no Down row of their own, so they are counted apart. */
function IncidentFigure() {
  const { data, isError } = useRead(listIncidents, { limit: 100 }, { pollMs: MINUTE });
  const down = data?.items.reduce((sum, { downCount }) => sum + (downCount ?? 0), 0);
  return (
    <Figure
      label="Down in incidents"
      to={paths.incidents}
      value={down === undefined ? undefined : formatCount(down)}
      note={data && `${counted(data.total, 'incident')} open`}
      tone="bad"
      hasFailed={isError}
    />
  );
}

function LineFigures() {
  // The navigation's count makes the same read, and the two share it.
  const { data, isError } = useRead(listAttention, { limit: 1 }, { pollMs: MINUTE });
  const countOf = (kind: string) => data?.counts[kind] ?? 0;
  const rowsOf = (kind: string, tone: FigureProps['tone']) => ({
    to: `${paths.attention}?kind=${kind}`,
    value: data && formatCount(countOf(kind)),
    tone: countOf(kind) > 0 && tone,
    hasFailed: isError,
  });
  const hasIncidents = countOf('incident') > 0;
  const down = hasIncidents ? 'Outside any incident' : 'Lines without service';
  const alreadyOut = data?.kinds.find(({ kind }) => kind === 'out_of_data')?.count;
  return (
    <>
      {hasIncidents && <IncidentFigure />}
      <Figure
        label="Down"
        note={data?.collectionProblem ? 'Some lines are not monitored' : down}
        {...rowsOf('down', 'bad')}
      />
      <Figure
        label="Running out"
        note={alreadyOut ? `${formatCount(alreadyOut)} already out of data` : 'Of data, this cycle'}
        {...rowsOf('overage', 'warn')}
      />
    </>
  );
}

function OrdersFigure() {
  const { data, isError } = useRead(listOrders, { limit: 1 }, { pollMs: 2 * MINUTE });
  const failed = data?.counts.failed ?? 0;
  return (
    <Figure
      label="Orders waiting"
      to={paths.orders}
      value={data && formatCount(data.total)}
      note={data && (failed > 0 ? `${formatCount(failed)} failed` : 'None failed')}
      tone={failed > 0 && 'warn'}
      hasFailed={isError}
    />
  );
}

function MoneyFigures() {
  const { data, isError } = useRead(getMoneyFigures, {}, { pollMs: 10 * MINUTE });
  const money = (amount: string) => data && formatMoney(amount, data.currency);
  const only = data?.otherCurrencies.length ? ` (${data.currency})` : '';
  const losses = data?.losses;
  const lost = losses?.open.map(({ amount, currency }) => formatMoney(amount, currency));
  return (
    <>
      <Figure
        label={`Billed this month${only}`}
        to={paths.billingHome}
        value={data && money(data.billed)}
        note={
          data && `${money(data.billedMonthBefore)} in ${withoutYear(addMonths(data.month, -1))}`
        }
        hasFailed={isError}
      />
      <Figure
        label={`Overdue${only}`}
        to={`${paths.invoices}?show=overdue`}
        value={data && money(data.overdue)}
        note={
          data &&
          (data.overdueClients > 0
            ? `From ${counted(data.overdueClients, 'client')}`
            : 'Nobody is late')
        }
        tone={Boolean(data?.overdueClients) && 'bad'}
        hasFailed={isError}
      />
      <Figure
        label="Losses to review"
        to={paths.reconciliation}
        value={lost && (lost.join(' + ') || 'None')}
        note={data && (losses ? `On ${withoutYear(losses.month)}'s bill` : 'No bill read yet')}
        tone={Boolean(lost?.length) && 'warn'}
        hasFailed={isError}
      />
    </>
  );
}

/** How the day stands. Each figure leads to the rows that it counts. */
export function FigureStrip() {
  const seesOrders = useCanCall(listOrders);
  const seesMoney = useCanCall(getMoneyFigures);
  return (
    <ul
      aria-label="Today's figures"
      className="flex flex-wrap gap-px overflow-hidden rounded-lg border bg-line"
    >
      <LineFigures />
      {seesOrders && <OrdersFigure />}
      {seesMoney && <MoneyFigures />}
    </ul>
  );
}
