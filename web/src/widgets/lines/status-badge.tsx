import { Ban, CircleHelp, CirclePause, TriangleAlert, Wifi, WifiOff } from 'lucide-react';
import type { Impairment, Status } from '#shared/fleet/status';
import { Badge } from '../../ui/badge';

export const STATUS_LOOKS = {
  online: { label: 'Online', tone: 'good', icon: Wifi, marker: '#4ade80' },
  offline: { label: 'Offline', tone: 'bad', icon: WifiOff, marker: '#ef4444' },
  no_service: { label: 'No service', tone: 'bad', icon: Ban, marker: '#ef4444' },
  suspended: { label: 'Suspended', tone: 'warn', icon: CirclePause, marker: '#94a3b8' },
  unknown: { label: 'Unknown', tone: 'neutral', icon: CircleHelp, marker: '#94a3b8' },
} as const;

const IMPAIRMENTS = { throttled: 'Throttled', obstructed: 'Obstructed' };

export function ImpairedBadge({ label }: { label: string }) {
  return (
    <Badge tone="warn" icon={TriangleAlert}>
      {label}
    </Badge>
  );
}

export function StatusBadge({ status, impairment }: { status: Status; impairment?: Impairment }) {
  if (impairment) return <ImpairedBadge label={IMPAIRMENTS[impairment]} />;
  const { label, tone, icon } = STATUS_LOOKS[status];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
