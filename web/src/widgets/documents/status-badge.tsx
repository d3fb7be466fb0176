import { KIND_LABELS, type Invoice } from '#shared/invoices/invoice';
import { INVOICE_STATUS_LABELS, type InvoiceStatus } from '#shared/ledger/standing';
import { Badge, type Tone } from '../../ui/badge';

const TONES: Record<InvoiceStatus, Tone> = {
  open: 'info',
  part_paid: 'warn',
  overdue: 'bad',
  paid: 'good',
  credited: 'neutral',
  written_off: 'neutral',
};

type Props = Pick<Invoice, 'kind' | 'total'> & { status: InvoiceStatus };

export function StatusBadge({ kind, total, status }: Props) {
  if (kind === 'credit_note') return <Badge>{KIND_LABELS[kind]}</Badge>;
  if (Number(total) < 0) return <Badge>Credit carried forward</Badge>;
  return <Badge tone={TONES[status]}>{INVOICE_STATUS_LABELS[status]}</Badge>;
}
