import { ChartColumn, LockOpen, MapPin, PackagePlus, Zap } from 'lucide-react';
import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Hub, type HubCard } from './hub';

const CARDS: HubCard[] = [
  {
    title: 'Data Usage',
    description: 'Follow and control the sync of usage from Starlink.',
    icon: ChartColumn,
    permission: 'usage:manage',
    to: paths.dataUsage,
  },
  {
    title: 'Automated Activations',
    description: 'Requests to open a new service line.',
    icon: Zap,
    permission: 'requests:read',
    to: paths.automatedActivations,
  },
  {
    title: 'Automated Unlocking',
    description: 'Requests to release a kit or resume a line.',
    icon: LockOpen,
    permission: 'requests:read',
    to: paths.automatedUnlocking,
  },
  {
    title: 'Add/Adopt Starlink',
    description: 'Add kits to the account, up to 20 at a time.',
    icon: PackagePlus,
    permission: 'configs:manage',
    to: paths.addStarlink,
  },
  {
    title: 'Automated Address Changes',
    description: 'Requests to move a line to another address.',
    icon: MapPin,
    permission: 'requests:read',
    to: paths.automatedAddressChanges,
  },
];

export function OperationsPage() {
  return (
    <Page title="Database Operations" back={{ to: paths.configs, label: 'Back to Configurations' }}>
      <Hub cards={CARDS} />
    </Page>
  );
}
