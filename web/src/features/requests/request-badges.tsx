import { Ban, CircleCheck, CircleX, Clock, Hand, RefreshCw, type LucideIcon } from 'lucide-react';
import type { RequestStatus, RequestSummary } from '#shared/requests/contracts';
import { formatUtcDate } from '../../lib/format';
import { Badge, type Tone } from '../../ui/badge';

export const STATUSES: Record<RequestStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: 'Pending', tone: 'warn', icon: Clock },
  processing: { label: 'Processing', tone: 'info', icon: RefreshCw },
  completed: { label: 'Completed', tone: 'good', icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', icon: CircleX },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: Ban },
};

export function RequestStatusBadge({ request }: { request: RequestSummary }) {
  const { label, ...look } = STATUSES[request.status];
  if (request.scheduledFor) {
    return (
      <Badge tone="info" icon={Clock}>
        Scheduled for {formatUtcDate(request.scheduledFor)}
      </Badge>
    );
  }
  return request.awaitingApproval ? (
    <Badge tone="warn" icon={Hand}>
      Pending approval
    </Badge>
  ) : (
    <Badge {...look}>{label}</Badge>
  );
}

export function PriorityBadge({ priority }: { priority: number }) {
  const tone = priority <= 1 ? 'bad' : priority === 2 ? 'warn' : 'neutral';
  return <Badge tone={tone}>{`P${priority}`}</Badge>;
}
