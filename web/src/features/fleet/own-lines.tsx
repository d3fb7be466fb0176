import * as z from 'zod';
import { useAddressState } from '../../lib/address-state';
import { SearchBox } from '../../ui/search-box';
import { ExportLinesButton } from '../../widgets/lines/export-lines-button';
import { useLines } from '../../widgets/lines/line-list';
import { LinesAndMap } from '../../widgets/lines/lines-and-map';
import { Legend } from './legend';
import { StatusFilter, statusAddress } from './status-filter';

const addressSchema = z.object({ search: z.string().catch(''), status: statusAddress });

/** A client's lines as cards and on a map. The map's script waits for `mayLoadMap`. */
export function OwnLines({ clientId, mayLoadMap }: { clientId: string; mayLoadMap: boolean }) {
  const [{ search, status }, setAddress] = useAddressState(addressSchema);
  const filter = { clientId, search, status };
  const isFiltered = search !== '' || status !== 'all';
  const lines = useLines(filter);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-2 text-base font-semibold max-sm:w-full">Service Lines</h2>
        <StatusFilter
          value={status}
          counts={lines.data?.pages[0]?.counts}
          onChange={(picked) => setAddress({ status: picked })}
        />
        <SearchBox value={search} onChange={(text) => setAddress({ search: text })} />
        <span className="flex-1" />
        <ExportLinesButton filter={filter} />
        <Legend />
      </div>
      <LinesAndMap
        hideClientNames
        filter={filter}
        mapLoads={mayLoadMap && !lines.isPending ? 'in-view' : 'later'}
        emptyText={isFiltered ? 'No service lines match' : 'No service lines yet'}
      />
    </>
  );
}
