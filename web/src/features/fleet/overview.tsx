import type { ReactNode } from 'react';
import * as z from 'zod';
import type { FleetHealth } from '#shared/fleet/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatAgo } from '../../lib/format';
import { Checkbox } from '../../ui/field';
import { ExportLinesButton } from '../../widgets/lines/export-lines-button';
import { FleetNotices } from '../../widgets/lines/fleet-notices';
import { useLines } from '../../widgets/lines/line-list';
import { LinesAndMap } from '../../widgets/lines/lines-and-map';
import { Page } from '../../ui/page';
import { SearchBox } from '../../ui/search-box';
import { Legend } from './legend';
import { RefreshButton } from './refresh-button';
import { StatusFilter, statusAddress } from './status-filter';

const filterSchema = z.object({
  search: z.string().catch(''),
  status: statusAddress,
  hideInactive: z.stringbool().catch(false),
});

/** `children` go above the list and the map. */
export function Overview({ health, children }: { health: FleetHealth; children: ReactNode }) {
  const [filter, setFilter] = useAddressState(filterSchema);
  const counts = useLines(filter).data?.pages[0]?.counts;
  const isFiltered = filter.search !== '' || filter.status !== 'all';

  return (
    <Page
      title="Service Lines"
      description={health.syncedAt && `Synced with Starlink ${formatAgo(health.syncedAt)}`}
      actions={<RefreshButton />}
    >
      <FleetNotices health={health} />
      {children}
      <div className="flex flex-wrap items-center gap-2">
        <StatusFilter
          value={filter.status}
          counts={counts}
          onChange={(status) => setFilter({ status })}
        />
        <SearchBox value={filter.search} onChange={(search) => setFilter({ search })} />
        <Checkbox
          label="Hide inactive"
          checked={filter.hideInactive}
          onChange={(event) => setFilter({ hideInactive: event.target.checked })}
        />
        <span className="flex-1" />
        <ExportLinesButton filter={filter} />
        <Legend />
      </div>
      <LinesAndMap
        filter={filter}
        emptyText={isFiltered ? 'No service lines match' : 'No service lines yet'}
      />
    </Page>
  );
}
