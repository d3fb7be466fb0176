import * as z from 'zod';
import { useAddressState } from '../../lib/address-state';
import { formatCount, formatDateTime } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { SearchBox } from '../../ui/search-box';
import { ConfigList, ExportConfigsButton, FetchConfigsButton, useConfigList } from './config-list';

const addressSchema = z.object(listAddress(10));

export function AllConfigsPage() {
  const [{ page, search }, update] = useAddressState(addressSchema);
  const query = useConfigList(page, search);
  const { data } = query;
  return (
    <Page
      title="All Router Configurations"
      back={{ to: paths.routers, label: 'Back to Routers' }}
      actions={
        <>
          <ExportConfigsButton search={search} />
          <FetchConfigsButton />
        </>
      }
    >
      <Card
        title={
          data ? `Router Configurations (${formatCount(data.total)})` : 'Router Configurations'
        }
        description={
          data && `Last updated: ${data.syncedAt ? formatDateTime(data.syncedAt) : 'Never'}`
        }
        actions={
          <SearchBox
            value={search}
            onChange={(text) => update({ search: text })}
            placeholder="Search by nickname or config ID..."
            className="w-72 max-w-full"
          />
        }
      >
        <ConfigList
          query={query}
          isSearching={search !== ''}
          onPage={(next) => update({ page: next })}
        />
      </Card>
    </Page>
  );
}
