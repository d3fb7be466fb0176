import { WifiOff } from 'lucide-react';
import type { LineDetail } from '#shared/fleet/contracts';
import type { VerdictKind } from '#shared/verdict/contracts';
import { Badge } from '../../ui/badge';
import { ImpairedBadge, StatusBadge } from '../../widgets/lines/status-badge';
import { useVerdict } from './use-verdict';

const IMPAIRMENTS: Partial<Record<VerdictKind, string>> = {
  out_of_data: 'throttled',
  topped_up: 'throttled',
  overheated: 'throttled',
  obstructed: 'obstructed',
  dish_fault: 'with a fault',
  mount: 'with a fault',
  cable: 'with a fault',
  dish_down: 'in part',
  router_down: 'in part',
  unstable: 'unstable',
};

/** A line's status, which is not plain green while it is impaired, nor red while it may be off. */
export function VerdictBadge({ line }: { line: LineDetail }) {
  const kind = useVerdict(line).data?.kind;
  if (line.status === 'offline' && kind === 'expected_downtime') {
    return (
      <Badge tone="neutral" icon={WifiOff}>
        Offline, as expected
      </Badge>
    );
  }
  const impairment = kind ? IMPAIRMENTS[kind] : line.impairment;
  if (line.status !== 'online' || !impairment) return <StatusBadge status={line.status} />;
  return <ImpairedBadge label={`Online, ${impairment}`} />;
}
