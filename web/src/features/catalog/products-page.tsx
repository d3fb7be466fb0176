import { Clock } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import {
  lineProductSortSchema,
  listLineProducts,
  type LineProduct,
} from '#shared/catalog/contracts';
import { CANCELLED_LINE } from '#shared/catalog/package-change';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatUtcDate } from '../../lib/format';
import { listAddress, orderAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { PAGE_SIZES } from '../../ui/pagination';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { PackageDialog } from './package-dialog';
import { PackagesCard } from './packages-card';
import { planType } from './plan-text';
import { RefreshProducts } from './refresh-products';

const addressSchema = z.object({
  ...listAddress(10),
  sort: lineProductSortSchema.catch('nickname'),
  order: orderAddress,
});

const UNKNOWN = <span className="text-muted">Unknown</span>;

function ProductCell({ line: { productId, productName, pending } }: { line: LineProduct }) {
  return (
    <div className="grid justify-items-start gap-0.5 py-0.5">
      {productName}
      <span title={productId} className="max-w-60 truncate font-mono text-xs text-muted">
        {productId}
      </span>
      {pending && (
        <Badge tone="warn" icon={Clock}>
          {`Pending: ${pending.productName ?? pending.productId} from ${pending.date ? formatUtcDate(pending.date) : 'the next bill date'}`}
        </Badge>
      )}
    </div>
  );
}

function StatusCell({ line }: { line: LineProduct }) {
  if (!line.active) return <Badge>Inactive</Badge>;
  return line.endDate ? (
    <Badge tone="warn">Active until {formatUtcDate(line.endDate)}</Badge>
  ) : (
    <Badge tone="good">Active</Badge>
  );
}

function columnsFor(
  open: (line: LineProduct) => void,
): Column<LineProduct, z.infer<typeof lineProductSortSchema>>[] {
  return [
    {
      header: 'Service Line',
      sort: 'nickname',
      cell: (line) => (
        <RowLink to={paths.line(line.serviceLineNumber)} name={line.nickname ?? 'Unnamed'} />
      ),
    },
    {
      header: 'Service Line Number',
      sort: 'serviceLineNumber',
      cell: (line) => <CopyId id={line.serviceLineNumber} />,
    },
    { header: 'Product ID', sort: 'productId', cell: (line) => <ProductCell line={line} /> },
    { header: 'Overage Name', sort: 'overageName', cell: (line) => line.overageName ?? UNKNOWN },
    { header: 'Plan Type', sort: 'isMobile', cell: (line) => planType(line.isMobile) },
    { header: 'Status', sort: 'active', cell: (line) => <StatusCell line={line} /> },
    { header: 'Currency', sort: 'currency', cell: (line) => line.currency ?? UNKNOWN },
    {
      header: 'Actions',
      align: 'right',
      cell: (line) => (
        <Button disabledReason={!line.active && CANCELLED_LINE} onClick={() => open(line)}>
          Update Package
        </Button>
      ),
    },
  ];
}

export function ProductsPage() {
  const [{ pageSize, ...filter }, update] = useAddressState(addressSchema);
  const lines = useRead(listLineProducts, { ...filter, limit: pageSize }, { keepPrevious: true });
  const [changing, setChanging] = useState<LineProduct | null>(null);

  return (
    <Page
      title="Product Configurations"
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={<RefreshProducts />}
    >
      <PackagesCard />
      <Card
        title="Service Line Products"
        actions={
          <>
            <SearchBox
              value={filter.search}
              onChange={(search) => update({ search })}
              placeholder="Search by line or product..."
            />
            <ExportButton
              name="service-line-products"
              fetchPage={(paging) => callApi(listLineProducts, { ...filter, ...paging })}
              columns={{
                'Service Line': (row) => row.nickname,
                'Service Line Number': (row) => row.serviceLineNumber,
                'Product ID': (row) => row.productId,
                Product: (row) => row.productName,
                'Pending Product': (row) => row.pending?.productId,
                'Overage Name': (row) => row.overageName,
                'Plan Type': (row) => planType(row.isMobile),
                Active: (row) => row.active,
                Currency: (row) => row.currency,
              }}
            />
          </>
        }
      >
        <PagedTable
          query={lines}
          errorTitle="Error loading service lines. Please try again."
          label="Service line products"
          columns={columnsFor(setChanging)}
          rowKey={(line) => line.serviceLineNumber}
          sorting={{
            sort: filter.sort,
            order: filter.order,
            onChange: (next) => update(next),
          }}
          empty="No service lines with product information found."
          noun="service lines"
          pageSize={pageSize}
          pageSizes={PAGE_SIZES}
          onPaging={update}
        />
      </Card>
      {changing && <PackageDialog line={changing} onClose={() => setChanging(null)} />}
    </Page>
  );
}
