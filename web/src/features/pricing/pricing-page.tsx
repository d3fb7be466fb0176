import { format } from 'date-fns';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { formatMoney } from '#shared/money/money';
import {
  deletePriceItem,
  listPriceItems,
  productTypeSchema,
  type PriceItem,
} from '#shared/pricing/contracts';
import { callApi } from '../../lib/api';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { DataTable, type Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Stat, StatGrid } from '../../ui/stat';
import { ItemDialog } from './item-dialog';
import { ItemUses } from './item-uses';

type Task = { kind: 'edit'; item?: PriceItem } | { kind: 'delete'; item: PriceItem };

function columnsFor(start: (task: Task) => void): Column<PriceItem>[] {
  return [
    {
      header: 'Name',
      cell: (item) => <p className="w-56 font-medium wrap-anywhere">{item.name}</p>,
    },
    {
      header: 'Description',
      cell: (item) => (
        <p className="w-80 text-muted wrap-anywhere">{item.description ?? 'No description'}</p>
      ),
    },
    {
      header: 'Price',
      align: 'right',
      cell: (item) => <p className="min-w-24">{formatMoney(item.price, item.currency)}</p>,
    },
    {
      header: 'Billing',
      cell: (item) => <p className="w-16">{item.billing === 'monthly' ? 'Monthly' : 'One-off'}</p>,
    },
    {
      header: 'Status',
      cell: (item) => (
        <p className="w-16">
          {item.active ? <Badge tone="good">Active</Badge> : <Badge>Inactive</Badge>}
        </p>
      ),
    },
    {
      header: 'Created',
      cell: (item) => (
        <span className="whitespace-nowrap">{format(item.createdAt, 'MMM d, yyyy')}</span>
      ),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (item) => (
        <>
          <Button
            variant="ghost"
            icon={Pencil}
            aria-label={`Edit ${item.name}`}
            onClick={() => start({ kind: 'edit', item })}
          />
          <Button
            variant="ghost"
            icon={Trash2}
            aria-label={`Delete ${item.name}`}
            onClick={() => start({ kind: 'delete', item })}
          />
        </>
      ),
    },
  ];
}

function PriceList({ items, start }: { items: PriceItem[]; start(task: Task): void }) {
  const groups = productTypeSchema.options.map((type) => ({
    type,
    rows: items.filter((item) => item.productType === type),
  }));
  const filled = groups.filter(({ rows }) => rows.length > 0);
  return (
    <>
      <StatGrid>
        <Stat label="Total Items" note={`${items.filter((item) => item.active).length} active`}>
          {items.length}
        </Stat>
        <Stat
          label="Categories"
          note={groups.map(({ type, rows }) => `${type}:\u00a0${rows.length}`).join(' · ')}
        >
          {filled.length}
        </Stat>
      </StatGrid>
      {items.length === 0 && (
        <Card>
          <EmptyState title="No products found">
            Add the products and services that you sell.
          </EmptyState>
        </Card>
      )}
      {filled.map(({ type, rows }) => (
        <Card key={type} title={type}>
          <DataTable
            label={type}
            columns={columnsFor(start)}
            rows={rows}
            rowKey={(item) => item.itemId}
            empty="No products found"
          />
        </Card>
      ))}
    </>
  );
}

function DeleteDialog({ item, onClose }: { item: PriceItem; onClose(): void }) {
  const remove = useCommand(deletePriceItem, {
    success: `Deleted ${item.name}`,
    failure: 'Failed to delete product. Please try again.',
  });
  return (
    <ConfirmDialog
      title={`Delete ${item.name}?`}
      description="This action cannot be undone. To keep the item on the list, make it inactive instead."
      confirmLabel="Delete"
      busyLabel="Deleting..."
      isDangerous
      busy={remove.isPending}
      onConfirm={() => remove.mutate({ itemId: item.itemId }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <ItemUses
        itemId={item.itemId}
        consequence="Without it, these lose their price in every month that is not finalised."
      />
    </ConfirmDialog>
  );
}

export function PricingPage() {
  const list = useRead(listPriceItems, {});
  const [task, setTask] = useState<Task | null>(null);
  const close = () => setTask(null);
  return (
    <Page
      title="Platform Pricing"
      description="Your own price list of products and services."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={
        <>
          <ExportButton
            name="price-list"
            fetchPage={() => callApi(listPriceItems, {})}
            columns={{
              Type: (row) => row.productType,
              Name: (row) => row.name,
              Description: (row) => row.description,
              Price: (row) => row.price,
              Currency: (row) => row.currency,
              Billing: (row) => row.billing,
              Active: (row) => row.active,
            }}
          />
          <Button variant="primary" icon={Plus} onClick={() => setTask({ kind: 'edit' })}>
            Add Item
          </Button>
        </>
      }
    >
      <QueryState query={list} errorTitle="Error loading products:">
        {({ items }) => <PriceList items={items} start={setTask} />}
      </QueryState>
      {task?.kind === 'edit' && <ItemDialog item={task.item} onClose={close} />}
      {task?.kind === 'delete' && <DeleteDialog item={task.item} onClose={close} />}
    </Page>
  );
}
