import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import type { Invoice } from '#shared/invoices/invoice';
import type { Organisation } from '#shared/organisation/organisation';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const DIGITS = 5;

const series = defineEntity({
  name: 'Last number of invoices, or of credit notes',
  pk: 'NUMBER_SERIES',
  sk: '{kind}',
  schema: z.object({ last: z.int(), date: z.string() }),
  bound: 'One number and its date',
});

/** Each series has its own count, so a prefix that passed from one to the other would repeat numbers. */
const prefixes = defineEntity({
  name: 'Prefix that a series of numbers has used',
  pk: 'NUMBER_PREFIXES',
  sk: 'PREFIX#{prefix}',
  schema: z.object({ kind: z.string() }),
  bound: 'One word',
});

const prefixKey = (prefix: string) => ({ prefix: `[${prefix.toUpperCase()}]` });

export async function hasIssuedInvoices(): Promise<boolean> {
  return (await series.get({ kind: 'invoice' })) !== null;
}

/** Fails its transaction with `orElse` if the other series has used the prefix. */
export function prefixIsFreeCheck(kind: Invoice['kind'], prefix: string, orElse: Error): Write {
  return prefixes.toCheck(prefixKey(prefix), { ...isOwnedBy(kind), orElse });
}

function isOwnedBy(kind: Invoice['kind']) {
  return { condition: `${IS_NEW} OR #kind = :kind`, values: { kind } };
}

/**
 * The next number, and the writes that take it. They belong in the transaction that stores the
 * document, so that no number is skipped, and fail with `ConditionFailed` if it was taken meanwhile.
 */
export async function nextNumber(kind: Invoice['kind'], organisation: Organisation, date: string) {
  const { prefix, first } =
    kind === 'invoice'
      ? { prefix: organisation.invoicePrefix, first: organisation.firstInvoiceNumber }
      : { prefix: organisation.creditNotePrefix, first: 1 };
  const stored = await series.get({ kind });
  const last = stored ? stored.last + 1 : first;
  const guard = stored
    ? { condition: '#last = :last', values: { last: stored.last } }
    : { condition: IS_NEW };
  const orElse = conflict(`Invoices and credit notes cannot share the prefix ${prefix}`);
  return {
    number: prefix + String(last).padStart(DIGITS, '0'),
    lastDate: stored?.date,
    writes: [
      series.toPut({ kind, last, date }, guard),
      prefixes.toPut({ ...prefixKey(prefix), kind }, { ...isOwnedBy(kind), orElse }),
    ],
  };
}
