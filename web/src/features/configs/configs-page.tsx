import { Waves } from 'lucide-react';
import { listPools } from '#shared/pools/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Page } from '../../ui/page';
import { Hub } from './hub';

const POOLS = {
  title: 'Data Pools',
  description: 'Data that several lines share: its use, forecast and members.',
  icon: Waves,
  to: paths.pools,
};

export function ConfigsPage() {
  const pools = useRead(listPools, { limit: 1 }, { enabled: useCanCall(listPools) });
  return (
    <Page title="Configurations">
      <Hub title="Fleet" section="fleet" />
      <Hub
        title="Products and billing"
        section="products"
        extra={pools.data?.total ? [POOLS] : []}
      />
      <Hub title="Operations" section="operations" />
    </Page>
  );
}
