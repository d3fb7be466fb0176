import { Trash2 } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import type * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import { listPriceItems, type PriceItem } from '#shared/pricing/contracts';
import {
  billingFor,
  getStatementPrices,
  NO_CHARGE,
  setDefaultItem,
  setExchangeRate,
  type Rate,
} from '#shared/statements/price-contracts';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { TextField } from '../../ui/field';
import { QueryState } from '../../ui/query-state';
import { itemLabel } from './pickers';
import { formatAmount } from './wording';

type Product = z.output<typeof getStatementPrices.output>['products'][number];

function DefaultItem({ product, items }: { product: Product; items: PriceItem[] }) {
  const { productKey, itemId, name, kind } = product;
  const save = useCommand(setDefaultItem, {
    success: `Saved the price of ${name}`,
    failure: 'Failed to save the price',
  });
  const fitting = items.filter(
    (item) => item.billing === billingFor(kind) && (item.active || item.itemId === itemId),
  );
  const options = [
    { value: '', label: 'Not priced' },
    { value: NO_CHARGE, label: 'No charge' },
    ...fitting.map((item) => ({ value: item.itemId, label: itemLabel(item) })),
  ];
  const value = options.find((option) => option.value === itemId)?.value ?? '';
  return (
    <div className="flex items-center gap-2">
      <div className="grid w-80">
        <Select
          label={`Item for ${name}`}
          options={options}
          value={value}
          onChange={(next) => save.mutate({ productKey, itemId: next || null })}
        />
      </div>
      {!value && <Badge tone="warn">Unpriced</Badge>}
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

function Rates({ rates }: { rates: Rate[] }) {
  const [form, setForm] = useState({ from: 'USD', to: '', rate: '' });
  const save = useCommand(setExchangeRate, {
    success: 'Saved the exchange rate',
    failure: 'Failed to save the exchange rate',
  });
  const remove = useCommand(setExchangeRate, { failure: 'Failed to remove the exchange rate' });
  const field = (name: keyof Rate) => ({
    value: form[name],
    required: true,
    error: save.error instanceof ApiError ? save.error.fields?.[name] : undefined,
    onChange: (event: { target: { value: string } }) =>
      setForm({ ...form, [name]: event.target.value.trim() }),
  });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    save.mutate(form, { onSuccess: () => setForm({ ...form, to: '', rate: '' }) });
  };
  return (
    <Card
      title="Exchange Rates"
      description="For margin only, where you sell in another currency than Starlink charges. A finalised month keeps the rate that it used."
    >
      {rates.map(({ from, to, rate }) => (
        <p key={from + to} className="flex items-center gap-2">
          {`1 ${from} = ${rate} ${to}`}
          <Button
            variant="ghost"
            icon={Trash2}
            aria-label={`Remove the rate from ${from} to ${to}`}
            onClick={() => remove.mutate({ from, to, rate: null })}
          />
        </p>
      ))}
      <form onSubmit={submit} className="grid max-w-2xl items-start gap-3 sm:grid-cols-4">
        <TextField label="Cost Currency" maxLength={3} {...field('from')} />
        <TextField label="Selling Currency" maxLength={3} placeholder="EUR" {...field('to')} />
        <TextField label="Rate" inputMode="decimal" placeholder="0.92" {...field('rate')} />
        <Button type="submit" busy={save.isPending} className="sm:mt-7">
          Save Rate
        </Button>
      </form>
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
