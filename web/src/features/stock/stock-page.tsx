import { useState } from 'react';
import * as z from 'zod';
import { listKits, type StockKit } from '#shared/stock/contracts';
import { KIT_STATE_LABELS, kitStateSchema, type KitState } from '#shared/stock/kit-state';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge, type Tone } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { FilterButtons } from '../../ui/filter-buttons';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { KitDialog } from './kit-dialog';

const addressSchema = z.object({
  ...listAddress(25),
  state: kitStateSchema.optional().catch(undefined),
});

const TONES: Partial<Record<KitState, Tone>> = {
  in_stock: 'good',
  faulty: 'bad',
  returned: 'warn',
};

function placeOf({ place, serviceLineNumber }: StockKit) {
  if (!serviceLineNumber) return place || '—';
  return <RowLink to={paths.line(serviceLineNumber)} name={place} />;
}

export function StockPage() {
  const [{ pageSize, ...filter }, setFilter] = useAddressState(addressSchema);
  const [opened, setOpened] = useState<StockKit | null>(null);
  const query = useRead(listKits, { ...filter, limit: pageSize }, { keepPrevious: true });
  const { counts, problems = [] } = query.data ?? {};
  const options = kitStateSchema.options.map((value) => ({
    value,
    label: KIT_STATE_LABELS[value],
    count: counts?.[value],
  }));
  return (
    <Page title="Kit Stock" back={{ to: paths.configs, label: 'Back to Configurations' }}>
      {problems.length > 0 && (
        <Notice tone="warn" title="Some kits that are on no line may be missing">
          {problems.join(' ')}
        </Notice>
      )}
      <div className="flex flex-wrap items-center gap-3">
        <SearchBox
          value={filter.search}
          placeholder="Search serial, place or owner..."
          onChange={(search) => setFilter({ search })}
        />
        <FilterButtons<KitState | 'all'>
          label="State"
          options={[{ value: 'all', label: 'All' }, ...options]}
          value={filter.state ?? 'all'}
          onChange={(state) => setFilter({ state: state === 'all' ? undefined : state })}
        />
      </div>
      <Card title="Kits">
        <PagedTable
          query={query}
          errorTitle="Failed to load kits"
          label="Kits"
          noun="kits"
          empty="No kits match"
          pageSize={pageSize}
          onPaging={setFilter}
          rowKey={(kit) => kit.terminalId}
          columns={[
            { header: 'Kit', cell: (kit) => kit.kitSerial ?? kit.terminalId },
            {
              header: 'State',
              cell: ({ state }) => <Badge tone={TONES[state]}>{KIT_STATE_LABELS[state]}</Badge>,
            },
            { header: 'Place', cell: placeOf },
            { header: 'Owner', cell: (kit) => kit.ownerName ?? 'Ours' },
            {
              header: 'Actions',
              align: 'right',
              cell: (kit) => <Button onClick={() => setOpened(kit)}>Details</Button>,
            },
          ]}
        />
      </Card>
      {opened && <KitDialog kit={opened} onClose={() => setOpened(null)} />}
    </Page>
  );
}
