import type { Entry } from '#shared/ledger/entry';
import { formatMoney } from '#shared/money/money';
import type { TimelineEntry } from '#shared/timeline/contracts';
import { readLedger } from '../ledger/ledger-store';
import type { Source } from './merge';
import type { View } from './view';

type Told = Pick<TimelineEntry, 'title' | 'detail' | 'invoiceId'>;

/** A client is not told of a write-off, nor of the reasons that staff gave. */
function describe(entry: Entry, isStaff: boolean): Told | null {
  const amount = formatMoney(entry.amount, entry.currency);
  switch (entry.kind) {
    case 'invoice':
      return {
        title: `Invoice ${entry.number} for ${amount}`,
        detail: `Due ${entry.dueDate}`,
        invoiceId: entry.entryId,
      };
    case 'credit_note':
      return { title: `Credit note ${entry.number} for ${amount}`, invoiceId: entry.entryId };
    case 'payment':
      return { title: `Payment of ${amount}`, detail: entry.reference || undefined };
    case 'reversal':
      return { title: `Payment of ${amount} reversed`, detail: isStaff ? entry.reason : undefined };
    case 'write_off':
      return isStaff ? { title: `${amount} written off`, detail: entry.reason } : null;
    case 'write_back':
      return isStaff ? { title: `Write-off of ${amount} taken back` } : null;
  }
}

export function ledgerSource(view: View, clientId: string): Source {
  return {
    kinds: ['billing'],
    async read() {
      const ledger = await readLedger(clientId);
      const entries = ledger.entries.flatMap((entry, position): TimelineEntry | [] => {
        const told = describe(entry, view.onlyOf === null);
        const at = `${entry.date}T00:00:00.000Z`;
        const id = `${at}#ledger.${String(position).padStart(6, '0')}`;
        return told ? { ...told, id, kind: 'billing', at, isDay: true } : [];
      });
      return { entries };
    },
  };
}
