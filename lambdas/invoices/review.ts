import { sortBy } from '#shared/api/lists';
import type { ReviewRow } from '#shared/invoices/contracts';
import type { Money } from '#shared/money/money';
import { addMonths } from '#shared/statements/calendar';
import { HOUR } from '#shared/time/durations';
import { loadBillingProfiles } from '../organisation/billing-profile-store';
import { readOrganisation } from '../organisation/organisation-store';
import { Cache } from '../platform/cache';
import { loadMonths, type StoredMonth } from '../statements/month-store';
import { exchangeRates } from '../statements/rule-store';
import { storedRows } from '../statements/run-store';
import { digestOf, listMonthInvoices } from './invoice-store';
import { readStatements, requireFinalised } from './month-invoice';
import { reviewRow } from './review-row';

const chargeCache = new Cache<Money[]>(HOUR);

/** Every row's amount, in the statement's order. A finalised month never changes. */
function readCharges(month: StoredMonth): Promise<Money[]> {
  const load = async () => {
    const rows = await storedRows.read(month, 0, month.rowCount);
    return rows.map(({ amount, currency }) => ({ amount, currency }));
  };
  return chargeCache.get('last', load, month.runId);
}

type Statements = Awaited<ReturnType<typeof readStatements>>;

const statementCache = new Cache<Statements>(HOUR);

/** Keeps only the month that was last reviewed and the one before it. */
function keptStatements(place: 'reviewed' | 'before', month: StoredMonth): Promise<Statements> {
  return statementCache.get(place, () => readStatements(month), month.runId);
}

async function statementsBefore({ month }: StoredMonth) {
  const last = (await loadMonths()).finalised.find((each) => each.month === addMonths(month, -1));
  if (!last) return null;
  return new Map((await keptStatements('before', last)).map((each) => [each.clientId, each]));
}

export const isBlocked = ({ state }: ReviewRow) => state === 'no_profile' || state === 'blocked';

function urgencyOf(row: ReviewRow): number {
  if (isBlocked(row)) return 0;
  if (row.state === 'issued') return 3;
  return row.notes.length > 0 ? 1 : 2;
}

/** A row for each client of this month or the last, those that need a look first. */
export async function readReview(monthId: string) {
  const month = await requireFinalised(monthId);
  const [statements, before, profiles, organisation, rates, invoices] = await Promise.all([
    keptStatements('reviewed', month),
    statementsBefore(month),
    loadBillingProfiles(),
    readOrganisation(),
    exchangeRates.list(),
    listMonthInvoices(monthId),
  ]);
  const issuedTo = new Map(invoices.map((invoice) => [invoice.clientId, invoice]));
  const present = new Set(statements.map((each) => each.clientId));
  const gone = [...(before?.values() ?? [])]
    .filter(({ clientId }) => !present.has(clientId))
    .map((statement) => ({ ...statement, sell: [] }));

  const rows: ReviewRow[] = [];
  for (const { clientId, clientName, sell, offset, rowCount } of [...statements, ...gone]) {
    const profile = profiles.get(clientId);
    const issued = issuedTo.get(clientId);
    const isConverted = !issued && profile && sell.some((s) => s.currency !== profile.currency);
    const charges = isConverted
      ? (await readCharges(month)).slice(offset, offset + rowCount)
      : sell;
    const lastSell = before && (before.get(clientId)?.sell ?? []);
    const client = { clientId, clientName, sell, lastSell, charges, profile, issued };
    rows.push(reviewRow(client, organisation, rates));
  }

  const ready = rows.flatMap(({ state, clientId, clientName, total }) =>
    state === 'ready' && total ? [{ clientId, clientName, total }] : [],
  );
  return { organisation, rows: sortBy(rows, urgencyOf), ready, digest: digestOf(ready) };
}
