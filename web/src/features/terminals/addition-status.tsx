import type { Addition, AdditionStatus } from '#shared/terminals/contracts';
import { Badge, type Tone } from '../../ui/badge';

export const STATUS_LABELS = {
  pending: 'Pending',
  processing: 'Processing',
  completed: 'Completed',
  failed: 'Failed',
} satisfies Record<AdditionStatus, string>;

const TONES: Record<AdditionStatus, Tone> = {
  pending: 'neutral',
  processing: 'info',
  completed: 'good',
  failed: 'bad',
};

export function AdditionBadge({ status }: { status: AdditionStatus }) {
  return <Badge tone={TONES[status]}>{STATUS_LABELS[status]}</Badge>;
}

export function resultOf({ status, error }: Addition): string {
  return error ?? (status === 'completed' ? 'Added to the account' : 'Waiting for Starlink');
}

export const RESULT_COLUMNS = [
  {
    header: 'Kit or Terminal',
    cell: (addition: Addition) => (
      <p className="max-w-64 truncate font-mono text-xs">{addition.device}</p>
    ),
  },
  { header: 'Status', cell: (addition: Addition) => <AdditionBadge status={addition.status} /> },
  {
    header: 'Result',
    cell: (addition: Addition) => <p className="min-w-48">{resultOf(addition)}</p>,
  },
];
