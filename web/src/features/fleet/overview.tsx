import * as z from 'zod';
import type { FleetHealth } from '#shared/fleet/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatAgo } from '../../lib/format';
import { useCan } from '../../lib/session';
import { Checkbox } from '../../ui/field';
import { FilterButtons } from '../../ui/filter-buttons';
import { FleetMap } from '../../ui/fleet/fleet-map';
import { FleetNotices } from '../../ui/fleet/fleet-notices';
import { LineList, useLines } from '../../ui/fleet/line-list';
import { Page } from '../../ui/page';
import { SearchBox } from '../../ui/search-box';
import { Legend } from './legend';
import { RefreshButton } from './refresh-button';

const filterSchema = z.object({
  search: z.string().catch(''),
  status: z.enum(['all', 'online', 'offline']).catch('all'),
  hideInactive: z.stringbool().catch(false),
});

export function Overview({ health }: { health: FleetHealth }) {
  const [filter, setFilter] = useAddressState(filterSchema);
  const lines = useLines(filter);
  const counts = lines.data?.pages[0]?.counts;
  const isFiltered = filter.search !== '' || filter.status !== 'all';

  return (
    <Page
      title="Service Lines"
      description={health.syncedAt && `Synced with Starlink ${formatAgo(health.syncedAt)}`}
      actions={useCan('fleet:manage') && <RefreshButton />}
    >
      <FleetNotices health={health} />
      <div className="flex flex-wrap items-center gap-2">
        <FilterButtons
          label="Status"
          value={filter.status}
          onChange={(status) => setFilter({ status })}
          options={[
            { value: 'all', label: 'All', count: counts?.all },
            { value: 'online', label: 'Online', count: counts?.online },
            { value: 'offline', label: 'Offline', count: counts?.offline },
          ]}
        />
        <SearchBox value={filter.search} onChange={(search) => setFilter({ search })} />
        <Checkbox
          label="Hide inactive"
          checked={filter.hideInactive}
          onChange={(event) => setFilter({ hideInactive: event.target.checked })}
        />
        <span className="flex-1" />
        <Legend />
      </div>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,28rem)_minmax(0,1fr)]">
        <div className="grid grid-cols-1 gap-2">
          <LineList
            query={lines}
            emptyText={isFiltered ? 'No service lines match' : 'No service lines yet'}
          />
        </div>
        <FleetMap filter={filter} />
      </div>
    </Page>
  );
}
