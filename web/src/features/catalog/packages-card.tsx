import { ChevronDown, ChevronUp } from 'lucide-react';
import * as z from 'zod';
import { listProducts, productSortSchema, type ListedProduct } from '#shared/catalog/contracts';
import { formatMoney } from '#shared/money/money';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress, orderAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Notice } from '../../ui/notice';
import { EmptyState, QueryState } from '../../ui/query-state';
import { planType } from './plan-text';
import { RefreshProducts } from './refresh-products';

const addressSchema = z.object({
  hidePackages: z.stringbool().catch(false),
  packageSort: productSortSchema.catch('type'),
  packageOrder: orderAddress,
  // The table below owns the page, which a change here must keep.
  page: listAddress(10).page,
});

type PackageColumn = Column<ListedProduct, z.infer<typeof productSortSchema>>;

const COLUMNS: PackageColumn[] = [
  {
    header: 'Name',
    sort: 'name',
    cell: (product) => <span className="font-medium whitespace-nowrap">{product.name}</span>,
  },
  {
    header: 'Price',
    sort: 'price',
    align: 'right',
    cell: (product) => formatMoney(product.price, product.currency),
  },
  { header: 'Type', cell: (product) => planType(product.isMobile) },
  { header: 'Product ID', cell: (product) => <CopyId id={product.productId} /> },
];

const ACCOUNT_COLUMN: PackageColumn = {
  header: 'Account',
  cell: (product) => <CopyId id={product.accountNumber} />,
};

export function PackagesCard() {
  const [{ hidePackages, packageSort: sort, packageOrder: order, page }, update] =
    useAddressState(addressSchema);
  const products = useRead(
    listProducts,
    { sort, order },
    { keepPrevious: true, enabled: !hidePackages },
  );
  const syncError = products.data?.syncs.find((sync) => sync.error)?.error;

  return (
    <Card
      title="Available Data Packages"
      description="What Starlink charges you each month, before tax and data blocks."
      actions={
        <>
          <ExportButton
            name="data-packages"
            fetchPage={() => callApi(listProducts, { sort, order })}
            columns={{
              Name: (row) => row.name,
              Price: (row) => row.price,
              Currency: (row) => row.currency,
              Type: (row) => planType(row.isMobile),
              'Product ID': (row) => row.productId,
              Account: (row) => row.accountNumber,
            }}
          />
          <Button
            variant="ghost"
            icon={hidePackages ? ChevronDown : ChevronUp}
            aria-expanded={!hidePackages}
            onClick={() => update({ hidePackages: !hidePackages, page })}
          >
            {hidePackages ? 'Show' : 'Hide'}
          </Button>
        </>
      }
    >
      {syncError && (
        <Notice tone="warn" title="The last sync failed, so prices may be out of date">
          {syncError}
        </Notice>
      )}
      {!hidePackages && (
        <QueryState query={products} errorTitle="Failed to fetch available products">
          {({ items, syncs }) => (
            <DataTable
              label="Available data packages"
              columns={syncs.length > 1 ? [...COLUMNS, ACCOUNT_COLUMN] : COLUMNS}
              rows={items}
              rowKey={(product) => `${product.accountNumber}#${product.productId}`}
              sorting={{
                sort,
                order,
                onChange: (next) =>
                  update({ packageSort: next.sort, packageOrder: next.order, page }),
              }}
              empty={
                <EmptyState title="No data packages found.">
                  <RefreshProducts />
                </EmptyState>
              }
            />
          )}
        </QueryState>
      )}
    </Card>
  );
}
