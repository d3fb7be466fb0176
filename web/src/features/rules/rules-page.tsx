import { Pause, Play, Plus } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import {
  listDataRules,
  pauseDataRules,
  removeDataRule,
  type ListedRule,
} from '#shared/rules/contracts';
import { describeRule } from '#shared/rules/rule';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { BudgetsCard } from './budgets-card';
import { RuleDialog } from './rule-dialog';

const addressSchema = z.object(listAddress(25));
const SCOPES = { organisation: 'Organisation', client: 'Client', line: 'Line' };

const COLUMNS: Column<ListedRule>[] = [
  {
    header: 'For',
    cell: ({ scope, id, name }) =>
      scope === 'organisation' ? name : <RowLink to={paths[scope](id)} name={name} />,
  },
  { header: 'Level', cell: ({ scope }) => SCOPES[scope] },
  {
    header: 'Rule',
    cell: ({ rule, hasLapsed }) => (
      <>
        {describeRule(rule)} {hasLapsed && <Badge tone="warn">Ended: changed hands</Badge>}
      </>
    ),
  },
];

function RemoveDialog({ listed, onClose }: { listed: ListedRule; onClose(): void }) {
  const remove = useCommand(removeDataRule, { success: 'Data rule removed' });
  const { scope, id, name } = listed;
  return (
    <ConfirmDialog
      title="Remove Data Rule"
      description={`${name}: the next wider rule applies, if there is one. A line that is opted in stays opted in.`}
      confirmLabel="Remove Rule"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ scope, id }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

export function RulesPage() {
  const [{ pageSize, ...filter }, update] = useAddressState(addressSchema);
  const query = useRead(listDataRules, { ...filter, limit: pageSize }, { keepPrevious: true });
  const pause = useCommand(pauseDataRules, { failure: 'Failed to switch the rules' });
  const canChange = useCanCall(pauseDataRules);
  const [editing, setEditing] = useState<{ target?: ListedRule } | null>(null);
  const [removing, setRemoving] = useState<ListedRule | null>(null);
  const isPaused = query.data?.isPaused;
  const actions: Column<ListedRule> = {
    header: 'Actions',
    align: 'right',
    cell: (target) => (
      <div className="flex justify-end gap-2">
        <Button onClick={() => setEditing({ target })}>Edit</Button>
        <Button onClick={() => setRemoving(target)}>Remove</Button>
      </div>
    ),
  };
  return (
    <Page
      title="Data Rules"
      description="The nearest rule wins: a line's, then its client's, then the organisation's."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={
        canChange && (
          <>
            <Button
              icon={isPaused ? Play : Pause}
              disabled={!query.data}
              busy={pause.isPending}
              onClick={() => pause.mutate({ isPaused: !isPaused })}
            >
              {isPaused ? 'Resume Rules' : 'Pause All Rules'}
            </Button>
            <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
              Add Rule
            </Button>
          </>
        )
      }
    >
      {isPaused && (
        <Notice tone="warn" title="Every data rule is paused">
          Rules buy nothing and opt nobody out, so a line that is opted in has no ceiling.
        </Notice>
      )}
      <Card
        title="Rules"
        actions={<SearchBox value={filter.search} onChange={(search) => update({ search })} />}
      >
        <PagedTable
          query={query}
          errorTitle="Failed to load the rules"
          label="Data rules"
          columns={canChange ? [...COLUMNS, actions] : COLUMNS}
          rowKey={({ scope, id }) => `${scope} ${id}`}
          empty="No rules found"
          noun="rules"
          pageSize={pageSize}
          onPaging={update}
        />
      </Card>
      <BudgetsCard />
      {editing && <RuleDialog {...editing} onClose={() => setEditing(null)} />}
      {removing && <RemoveDialog listed={removing} onClose={() => setRemoving(null)} />}
    </Page>
  );
}
