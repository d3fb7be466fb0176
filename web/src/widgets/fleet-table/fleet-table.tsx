import { Columns3, ListFilter } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { startBatch } from '#shared/batches/contracts';
import { listFleetRows } from '#shared/fleet-table/contracts';
import type { ColumnName, FleetQuery, FleetRow } from '#shared/fleet-table/query';
import { MINUTE } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { COLUMNS } from './columns';
import { ColumnsDialog } from './columns-dialog';
import { ActiveFilters, FiltersDialog } from './filter-controls';
import { SelectionBar } from './selection-bar';
import { useTableAddress, type TableAddress } from './use-table-address';
import { Views } from './views';

const pagingSchema = z.object(listAddress(50));

function Toolbar({ address, query }: { address: TableAddress; query: FleetQuery }) {
  const [dialog, setDialog] = useState<'filters' | 'columns'>();
  const close = () => setDialog(undefined);
  const csv = address.columns.flatMap((name) => Object.entries(COLUMNS[name].csv));
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Views address={address} />
      <span className="flex-1 max-sm:hidden" />
      <SearchBox
        value={query.search}
        onChange={(search) => address.update({ search })}
        className="w-full sm:w-56"
      />
      <Button icon={ListFilter} onClick={() => setDialog('filters')}>
        Filters
      </Button>
      <Button icon={Columns3} onClick={() => setDialog('columns')}>
        Columns
      </Button>
      <ExportButton<FleetRow>
        name="fleet"
        columns={Object.fromEntries(csv)}
        fetchPage={({ page, limit }) => callApi(listFleetRows, { ...query, page, limit })}
      />
      {dialog === 'filters' && <FiltersDialog address={address} onClose={close} />}
      {dialog === 'columns' && <ColumnsDialog address={address} onClose={close} />}
    </div>
  );
}

/** Another filter starts with nothing selected, so that no command reaches a line out of sight. */
function useSelection({ sort: _sort, order: _order, ...filter }: FleetQuery) {
  const under = JSON.stringify(filter);
  const [state, setState] = useState({ under, keys: new Set<string>() });
  if (state.under !== under) setState({ under, keys: new Set() });
  return {
    keys: state.under === under ? state.keys : new Set<string>(),
    onChange: (keys: Set<string>) => setState({ under, keys }),
    labelOf: (row: FleetRow) => row.nickname ?? row.serviceLineNumber,
  };
}

/** Every line that the user may see, or only those of `clientId`. */
export function FleetTable({ clientId }: { clientId?: string }) {
  const hidden: ColumnName[] = clientId ? ['clientName'] : [];
  const address = useTableAddress(hidden);
  const [{ page, pageSize }, setPaging] = useAddressState(pagingSchema);
  const query = { ...address.query, clientId };
  const rows = useRead(
    listFleetRows,
    { ...query, page, limit: pageSize },
    { keepPrevious: true, pollMs: MINUTE },
  );
  const selection = useSelection(query);
  // The last filter's rows stay in view while the next ones load, and are not to be selected.
  const selectShown = (keys: Set<string>) => {
    if (!rows.isPlaceholderData) selection.onChange(keys);
  };
  const canAct = useCanCall(startBatch);
  return (
    <>
      <Toolbar address={address} query={query} />
      <ActiveFilters address={address} />
      {canAct && (
        <SelectionBar
          query={query}
          total={rows.isPlaceholderData ? 0 : (rows.data?.total ?? 0)}
          selected={selection.keys}
          onSelect={selection.onChange}
        />
      )}
      <PagedTable
        query={rows}
        errorTitle="Failed to load the fleet"
        label="Fleet"
        noun="lines"
        isDense
        columns={address.columns.map((name) => ({ ...COLUMNS[name], sort: name }))}
        rowKey={(row) => row.serviceLineNumber}
        empty={address.view ? 'No service lines match' : 'No service lines yet'}
        sorting={{ ...query, onChange: ({ sort, order }) => address.update({ sort, order }) }}
        selection={canAct ? { ...selection, onChange: selectShown } : undefined}
        pageSize={pageSize}
        pageSizes={[50, 200, 1000]}
        onPaging={setPaging}
      />
    </>
  );
}
