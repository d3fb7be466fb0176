import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import type * as z from 'zod';
import { getStatementPrices } from '#shared/statements/price-contracts';
import { earlyEndSchema, type EarlyEnd } from '#shared/statements/statement';
import { getBillingRules, setEarlyEnd, setMarkup } from '#shared/statements/terms-contracts';
import { counted } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { DataTable, type Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';

type Rule = z.output<typeof getBillingRules.output>['markups'][number];

interface MarkupValues {
  clientId?: string;
  productKey?: string;
  percent: string;
}

const clientOf = (rule: Rule) => rule.clientName ?? 'Every client';
const productOf = (rule: Rule) => rule.productName ?? 'Every product';

function MarkupDialog({ onClose }: { onClose(): void }) {
  const products = useRead(getStatementPrices, {}).data?.products ?? [];
  const form = useForm(setMarkup, {
    initial: { percent: '' },
    toInput: (values: MarkupValues) => values,
    success: 'Saved the markup',
    onDone: onClose,
  });
  const client = useField(form, 'clientId');
  const options = products.map(({ productKey, name, itemId }) => ({
    value: productKey,
    label: itemId ? `${name} (has a fixed price)` : name,
  }));
  return (
    <FormDialog
      form={form}
      title="Set a Markup"
      description="It replaces any markup for the same client and product."
      submitLabel="Save Markup"
      onClose={onClose}
    >
      <ClientPicker {...client} blank="Every client" />
      <SelectInput
        form={form}
        name="productKey"
        label="Product"
        blank="Every product"
        options={options}
      />
      <AmountInput form={form} name="percent" label="Markup (%)" />
    </FormDialog>
  );
}

function RemoveDialog({ rule, onClose }: { rule: Rule; onClose(): void }) {
  const remove = useCommand(setMarkup, { success: 'Removed the markup' });
  return (
    <ConfirmDialog
      title={`Remove the markup of ${rule.percent}%?`}
      description={`${clientOf(rule)}, ${productOf(rule)}. A wider rule applies in its place, if there is one.`}
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ ...rule, percent: null }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

function FixedPricesNotice() {
  const products = useRead(getStatementPrices, {}).data?.products ?? [];
  const count = products.filter((product) => product.itemId).length;
  if (count === 0) return null;
  return (
    <Notice>
      No markup applies to {counted(count, 'product')} with a{' '}
      <Link to={`${paths.statements}?tab=prices`} className="underline">
        fixed price
      </Link>
      .
    </Notice>
  );
}

function Markups({ rules }: { rules: Rule[] }) {
  const [task, setTask] = useState<'add' | Rule | null>(null);
  const close = () => setTask(null);
  const columns: Column<Rule>[] = [
    { header: 'Client', cell: (rule) => <span className="font-medium">{clientOf(rule)}</span> },
    { header: 'Product', cell: productOf },
    { header: 'Sold At', align: 'right', cell: (rule) => `Cost plus ${rule.percent}%` },
    {
      header: 'Actions',
      align: 'right',
      cell: (rule) => (
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={`Remove the markup: ${clientOf(rule)}, ${productOf(rule)}`}
          onClick={() => setTask(rule)}
        />
      ),
    },
  ];
  return (
    <Card
      title="Markups"
      description="A client's rule comes before a product's, and a product's before the one for everything."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setTask('add')}>
          Set Markup
        </Button>
      }
    >
      <FixedPricesNotice />
      <DataTable
        label="Markups"
        columns={columns}
        rows={rules}
        rowKey={(rule) => `${rule.clientId} ${rule.productKey}`}
        empty="No markups. One rule for every product prices the whole fleet."
      />
      {task === 'add' ? (
        <MarkupDialog onClose={close} />
      ) : (
        task && <RemoveDialog rule={task} onClose={close} />
      )}
    </Card>
  );
}

const EARLY_ENDS = [
  { value: 'cycle_end', label: "The client pays to the cycle's end" },
  { value: 'last_day', label: 'The client pays to the last day' },
];

function EarlyEndSetting({ earlyEnd }: { earlyEnd: EarlyEnd }) {
  const save = useCommand(setEarlyEnd, {
    success: 'Saved who pays after an early end',
    failure: 'Failed to save the setting',
  });
  return (
    <Card
      title="Ending Early"
      description="Starlink charges for the whole cycle of a line that ends early. The cancel dialog can override this for one line."
    >
      <div>
        <Select
          label="After an early end"
          options={EARLY_ENDS}
          value={earlyEnd}
          onChange={(next) => save.mutate({ earlyEnd: earlyEndSchema.parse(next) })}
        />
      </div>
    </Card>
  );
}

export function RulesTab() {
  const rules = useRead(getBillingRules, {});
  return (
    <QueryState query={rules} errorTitle="Failed to load the rules">
      {({ markups, earlyEnd }) => (
        <>
          <Markups rules={markups} />
          <EarlyEndSetting earlyEnd={earlyEnd} />
        </>
      )}
    </QueryState>
  );
}
