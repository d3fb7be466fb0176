import { useState } from 'react';
import * as z from 'zod';
import {
  getSuspensionRules,
  listSuspensions,
  setSuspensionRules,
} from '#shared/suspension/contracts';
import type { Rules } from '#shared/suspension/rules';
import { useAddressState } from '../../lib/address-state';
import { counted } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { Page } from '../../ui/page';
import { Pagination } from '../../ui/pagination';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { CaseCard } from './case-card';
import { ProtectedLines } from './protected-lines';
import { RulesDialog } from './rules-dialog';

const addressSchema = z.object(listAddress(25));

function rulesText({ isOn, warnAfterDays, graceDays, needsApproval }: Rules): string {
  if (!isOn) return 'Suspension is off.';
  const how = needsApproval ? 'once an admin approves' : 'with no approval';
  return `A client is warned at ${counted(warnAfterDays, 'day')} overdue, and cut ${counted(graceDays, 'day')} later ${how}.`;
}

export function SuspensionsPage() {
  const [{ search, page, pageSize }, update] = useAddressState(addressSchema);
  const query = useRead(listSuspensions, { search, page, limit: pageSize }, { keepPrevious: true });
  const rules = useRead(getSuspensionRules, {}).data;
  const maySetRules = useCanCall(setSuspensionRules);
  const [isEditing, setIsEditing] = useState(false);
  return (
    <Page
      title="Suspensions"
      description={rules && rulesText(rules)}
      actions={
        maySetRules && (
          <Button disabled={!rules} onClick={() => setIsEditing(true)}>
            Change Rules
          </Button>
        )
      }
    >
      <SearchBox
        value={search}
        placeholder="Search by client..."
        onChange={(next) => update({ search: next })}
      />
      <QueryState query={query} errorTitle="Failed to load the suspensions">
        {({ items, total, page: shownPage }) => (
          <>
            {total === 0 && (
              <EmptyState
                title={
                  search ? 'No clients match your search.' : 'No client is warned or suspended.'
                }
              />
            )}
            {items.map((item) => (
              <CaseCard key={item.caseId} item={item} />
            ))}
            {total > pageSize && (
              <Pagination
                page={shownPage}
                pageSize={pageSize}
                total={total}
                noun="clients"
                onPage={(next) => update({ page: next })}
              />
            )}
          </>
        )}
      </QueryState>
      <ProtectedLines />
      {isEditing && rules && <RulesDialog rules={rules} onClose={() => setIsEditing(false)} />}
    </Page>
  );
}
