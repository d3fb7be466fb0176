import type * as z from 'zod';
import { listPriceItems, type PriceItem } from '#shared/pricing/contracts';
import {
  billingFor,
  getStatementPrices,
  NO_CHARGE,
  setDefaultItem,
} from '#shared/statements/price-contracts';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { QueryState } from '../../ui/query-state';
import { Rates } from './exchange-rates';
import { itemLabel } from './item-picker';
import { formatAmount } from './wording';

type Product = z.output<typeof getStatementPrices.output>['products'][number];

function DefaultItem({ product, items }: { product: Product; items: PriceItem[] }) {
  const { productKey, itemId, name, kind, markupPercent } = product;
  const save = useCommand(setDefaultItem, {
    success: `Saved the price of ${name}`,
    failure: 'Failed to save the price',
  });
  const fitting = items.filter(
    (item) => item.billing === billingFor(kind) && (item.active || item.itemId === itemId),
  );
  const options = [
    { value: '', label: markupPercent ? `Cost plus ${markupPercent}%` : 'Not priced' },
    { value: NO_CHARGE, label: 'No charge' },
    ...fitting.map((item) => ({ value: item.itemId, label: itemLabel(item) })),
  ];
  const value = options.find((option) => option.value === itemId)?.value ?? '';
  return (
    <div className="flex items-center gap-2">
      <div className="grid w-128 min-w-0 grid-cols-1">
        <Select
          label={`Item for ${name}`}
          options={options}
          value={value}
          onChange={(next) => save.mutate({ productKey, itemId: next || null })}
        />
      </div>
      {!value && !markupPercent && <Badge tone="warn">Unpriced</Badge>}
    </div>
  );
}

function DefaultItems({ products, items }: { products: Product[]; items: PriceItem[] }) {
  const columns: Column<Product>[] = [
    {
      header: 'Starlink Product',
      cell: (each) => <p className="min-w-44 font-medium">{each.name}</p>,
    },
    {
      header: 'Billing',
      cell: (each) => (billingFor(each.kind) === 'monthly' ? 'Monthly' : 'Per use'),
    },
    {
      header: 'Starlink Cost',
      align: 'right',
      cell: ({ cost }) => (cost ? formatAmount(cost) : 'As reported'),
    },
    { header: 'Sold As', cell: (each) => <DefaultItem product={each} items={items} /> },
  ];
  return (
    <Card
      title="Default Items"
      description="The price-list item that each Starlink product is sold as. A change never reprices a finalised cycle."
      actions={
        <ExportButton<Product>
          name="default-prices"
          columns={{
            'Starlink Product': (each) => each.name,
            'Starlink Cost': (each) => each.cost?.amount,
            'Cost Currency': (each) => each.cost?.currency,
            'Sold As': ({ itemId }) =>
              itemId === NO_CHARGE
                ? 'No charge'
                : items.find((item) => item.itemId === itemId)?.name,
          }}
          fetchPage={() => ({ items: products })}
        />
      }
    >
      <DataTable
        label="Default items"
        columns={columns}
        rows={products}
        rowKey={(each) => each.productKey}
        empty="Starlink's products have not been synced yet"
      />
    </Card>
  );
}

export function PricesTab() {
  const prices = useRead(getStatementPrices, {});
  const priceList = useRead(listPriceItems, {});
  return (
    <QueryState query={prices} errorTitle="Failed to load prices">
      {({ products, rates }) => (
        <>
          <QueryState query={priceList} errorTitle="Failed to load the price list">
            {({ items }) => <DefaultItems products={products} items={items} />}
          </QueryState>
          <Rates rates={rates} />
        </>
      )}
    </QueryState>
  );
}
