import { useState } from 'react';
import { formatMoney } from '#shared/money/money';
import {
  listDataBudgets,
  removeDataBudget,
  setDataBudget,
  type ListedBudget,
} from '#shared/rules/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { PagedTable } from '../../ui/paged-table';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';

const PAGE_SIZE = 25;

const COLUMNS: Column<ListedBudget>[] = [
  { header: 'Client', cell: (row) => row.clientName },
  {
    header: 'Spent This Month',
    align: 'right',
    cell: (row) => formatMoney(row.spent, row.currency),
  },
  { header: 'Budget', align: 'right', cell: (row) => formatMoney(row.amount, row.currency) },
];

function BudgetDialog({ budget, onClose }: { budget?: ListedBudget; onClose(): void }) {
  const form = useForm(setDataBudget, {
    initial: {
      clientId: budget?.clientId,
      amount: budget?.amount ?? '',
      currency: budget?.currency ?? 'USD',
    },
    success: 'Budget saved',
    onDone: onClose,
  });
  const client = useField(form, 'clientId');
  const remove = useCommand(removeDataBudget, {
    success: 'Budget removed',
    failure: 'Failed to remove the budget',
  });
  const removeButton = budget && (
    <Button
      busy={remove.isPending}
      onClick={() => remove.mutate({ clientId: budget.clientId }, { onSuccess: onClose })}
    >
      Remove Budget
    </Button>
  );
  return (
    <FormDialog
      form={form}
      title="Monthly Budget"
      description={budget?.clientName}
      submitLabel="Save Budget"
      otherActions={removeButton}
      onClose={onClose}
    >
      {!budget && (
        <ClientPicker
          {...client}
          blank="Choose a client"
          onChange={(id) => client.onChange(id ?? '')}
        />
      )}
      <AmountInput form={form} name="amount" label="Amount" />
      <TextInput
        form={form}
        name="currency"
        label="Currency"
        hint="The one that Starlink charges in. In any other, rules buy nothing."
      />
    </FormDialog>
  );
}

export function BudgetsCard() {
  const [page, setPage] = useState(1);
  const [editing, setEditing] = useState<{ budget?: ListedBudget } | null>(null);
  const query = useRead(listDataBudgets, { page, limit: PAGE_SIZE }, { keepPrevious: true });
  const canChange = useCanCall(setDataBudget);
  const actions: Column<ListedBudget> = {
    header: 'Actions',
    align: 'right',
    cell: (budget) => <Button onClick={() => setEditing({ budget })}>Edit</Button>,
  };
  return (
    <Card
      title="Monthly Budgets"
      description="The most that rules may spend at Starlink across a client's lines."
      actions={canChange && <Button onClick={() => setEditing({})}>Add Budget</Button>}
    >
      <PagedTable
        query={query}
        errorTitle="Failed to load the budgets"
        label="Monthly budgets"
        columns={canChange ? [...COLUMNS, actions] : COLUMNS}
        rowKey={(row) => row.clientId}
        empty="No client has a budget"
        noun="budgets"
        pageSize={PAGE_SIZE}
        onPaging={(paging) => setPage(paging.page)}
      />
      {editing && <BudgetDialog {...editing} onClose={() => setEditing(null)} />}
    </Card>
  );
}
