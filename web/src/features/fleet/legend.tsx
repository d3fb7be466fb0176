import { KeyRound } from 'lucide-react';
import { Popover } from 'radix-ui';
import { Button } from '../../ui/button';
import { STATUS_LOOKS, StatusBadge } from '../../widgets/lines/status-badge';

const MEANINGS = [
  ['online', 'A terminal or router has reported in the last 5 minutes.'],
  ['offline', 'Nothing on the line has reported for 5 minutes.'],
  ['no_service', 'The dish reports, but Starlink has disabled it. Counted under Offline.'],
  ['suspended', 'Cut for non-payment. Counted under Offline, and not as an outage.'],
  ['unknown', 'The portal is not receiving telemetry. Counted under Offline.'],
] as const;

export function Legend() {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button icon={KeyRound}>Keys</Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Keys"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className="z-20 grid w-80 gap-3 rounded-lg border bg-surface p-3 shadow-lg"
        >
          {MEANINGS.map(([status, meaning]) => (
            <div key={status} className="grid gap-1">
              <div className="flex items-center gap-2">
                <span
                  className="size-[15px] rounded-full"
                  style={{ background: STATUS_LOOKS[status].marker }}
                />
                <StatusBadge status={status} />
              </div>
              <p className="text-xs text-muted">{meaning}</p>
            </div>
          ))}
          <p className="border-t pt-3 text-xs text-muted">
            A ring is a group of lines, coloured by the share in each state. One marked 2/9 has two
            of its nine lines offline. A blue halo marks a vessel or vehicle, within about 10 km of
            where it last reported.
          </p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
