import type { Proposal, Receipt } from '#shared/bank-import/contracts';
import { isOpen } from '#shared/ledger/standing';
import { sumOf, toAmount } from '#shared/money/money';
import { MAX_INVOICES_PAID } from '#shared/payments/contracts';
import type { ClientInvoice } from '../ledger/all-ledgers';
import { groupBy } from '../platform/chunks';
import { keyOf, wordsOf } from './identify';

const LONGEST_PHRASE = 10;
/** Anything shorter turns up in a bank's own codes by chance. */
const SHORTEST_NAME = 4;

export interface Match extends Pick<Proposal, 'state' | 'note'> {
  clientId: string | null;
  invoices: ClientInvoice[];
}

export interface Known {
  invoices: ClientInvoice[];
  /** What a client is called in a bank's text: its names and its order reference. */
  names: { clientId: string; name: string }[];
}

const clientsOf = (found: { clientId: string }[]) => [...new Set(found.map((f) => f.clientId))];
const addUpTo = (invoices: ClientInvoice[], { amount }: Receipt) =>
  sumOf(invoices.map((invoice) => invoice.balance)).eq(amount);

/** What the text names, in its order. Of phrases that start at one word, the longest counts. */
function findIn<Item>(text: string, index: Map<string, Item[]>): Item[] {
  const words = wordsOf(text);
  const found = new Set<Item>();
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + LONGEST_PHRASE); end > start; end--) {
      const items = index.get(words.slice(start, end).join(''));
      if (!items) continue;
      for (const item of items) found.add(item);
      start = end - 1;
      break;
    }
  }
  return [...found];
}

function unmatched(note: string): Match {
  return { state: 'unmatched', note, clientId: null, invoices: [] };
}

function byNumber(receipt: Receipt, invoices: ClientInvoice[], namedClients: string[]): Match {
  const [clientId, otherClient] = clientsOf(invoices);
  if (!clientId || otherClient) return unmatched('It names invoices of several clients');
  const foreign = invoices.find((invoice) => invoice.currency !== receipt.currency);
  if (foreign) return unmatched(`${foreign.number} is in ${foreign.currency}`);

  const match = { clientId, invoices: invoices.slice(0, MAX_INVOICES_PAID) };
  const doubt = (note: string): Match => ({ ...match, state: 'doubtful', note });
  if (namedClients.length > 0 && !namedClients.includes(clientId)) {
    return doubt("It has this client's invoice number, and another client's name");
  }
  if (!invoices.some(isOpen)) return doubt('The invoice that it names has nothing left to pay');
  const isBareNumber = invoices.every(({ number }) => !/\p{L}/u.test(number));
  const isExact = addUpTo(invoices, receipt);
  if (isBareNumber && !isExact && namedClients.length === 0) {
    return doubt('Its text has the invoice number, perhaps by chance');
  }
  return { ...match, state: 'matched', note: `Invoice number${isExact ? ' and amount' : ''}` };
}

function byName(receipt: Receipt, clientId: string, open: ClientInvoice[]): Match {
  const payable = open.filter((invoice) => invoice.currency === receipt.currency);
  const exact = payable.find((invoice) => addUpTo([invoice], receipt));
  if (!exact && !addUpTo(payable, receipt)) {
    const note = 'Name or reference only: no open invoice has this amount';
    return { state: 'doubtful', note, clientId, invoices: [] };
  }
  const invoices = exact ? [exact] : payable.slice(0, MAX_INVOICES_PAID);
  return { state: 'matched', note: 'Name or reference, and amount', clientId, invoices };
}

function byAmount(invoices: ClientInvoice[]): Match {
  const [clientId, otherClient] = clientsOf(invoices);
  if (!clientId) return unmatched('No invoice number, name or amount matches');
  if (otherClient) return unmatched('Several clients owe this amount');
  return { state: 'doubtful', note: 'Amount only', clientId, invoices: invoices.slice(0, 1) };
}

/** Gives the function that matches a receipt: by invoice number, else by name, else by amount. */
export function matcher({ invoices, names }: Known): (receipt: Receipt) => Match {
  const open = invoices.filter(isOpen);
  const numbered = groupBy(invoices, (invoice) => keyOf(invoice.number));
  const longNames = names.filter(({ name }) => keyOf(name).length >= SHORTEST_NAME);
  const named = groupBy(longNames, ({ name }) => keyOf(name));
  const openByClient = groupBy(open, (invoice) => invoice.clientId);
  const openByAmount = groupBy(open, (invoice) => invoice.currency + invoice.balance);

  return (receipt) => {
    const { text, amount, currency } = receipt;
    const namedClients = clientsOf(findIn(text, named));
    const namedInvoices = findIn(text, numbered);
    if (namedInvoices.length > 0) return byNumber(receipt, namedInvoices, namedClients);
    const [clientId, otherClient] = namedClients;
    if (clientId && !otherClient)
      return byName(receipt, clientId, openByClient.get(clientId) ?? []);
    return byAmount(openByAmount.get(currency + toAmount(amount, currency)) ?? []);
  };
}
