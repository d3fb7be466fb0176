import type { OtherNetwork } from '#shared/routers/contracts';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';

interface OtherNetworksProps {
  networks: OtherNetwork[];
  isInherited: boolean;
  /** The positions of those that a save removes. */
  removed: number[];
  onChange(removed: number[]): void;
}

export function networkName({ ssids }: OtherNetwork): string {
  return ssids.join(', ') || 'Unnamed network';
}

export function OtherNetworksCard({
  networks,
  isInherited,
  removed,
  onChange,
}: OtherNetworksProps) {
  if (networks.length === 0) return null;
  const toggle = (position: number) =>
    onChange(
      removed.includes(position)
        ? removed.filter((each) => each !== position)
        : [...removed, position],
    );
  return (
    <Card title="Other Networks">
      {isInherited ? (
        <Notice tone="warn" title="These networks were set up for someone else">
          A new password above does not change theirs. Remove them to keep earlier users out.
        </Notice>
      ) : (
        <p className="text-muted">The name and password above do not apply to these.</p>
      )}
      <ul className="grid gap-2">
        {networks.map((network) => (
          <li key={network.position} className="flex items-center justify-between gap-3">
            <span className="flex min-w-0 flex-wrap items-center gap-1.5 wrap-anywhere">
              {networkName(network)}
              {network.isGuest && <Badge>Guest</Badge>}
              {network.isHidden && <Badge>Hidden</Badge>}
              {network.isOpen && <Badge tone="warn">No password</Badge>}
              {network.hasOwnDns && <Badge tone="warn">Own DNS servers</Badge>}
            </span>
            <Checkbox
              label="Remove"
              aria-label={`Remove ${networkName(network)}`}
              checked={removed.includes(network.position)}
              onChange={() => toggle(network.position)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
