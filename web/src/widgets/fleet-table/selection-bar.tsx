import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { allows } from '#shared/access/permissions';
import { BULK_PERMISSIONS } from '#shared/bulk/commands';
import { listMatchingLines } from '#shared/fleet-table/contracts';
import type { FleetQuery } from '#shared/fleet-table/query';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { useSession } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { ActionMenu } from '../../ui/action-menu';
import { Button } from '../../ui/button';
import { BULK_ACTIONS, type BulkAction } from '../bulk/bulk-actions';
import { BulkDialog } from '../bulk/bulk-dialog';

interface Props {
  query: FleetQuery;
  total: number;
  selected: ReadonlySet<string>;
  onSelect(keys: Set<string>): void;
}

export function SelectionBar({ query, total, selected, onSelect }: Props) {
  const { profile } = useSession();
  const [open, setOpen] = useState<{ action: BulkAction; serviceLineNumbers: string[] }>();
  const selectAll = useMutation({
    mutationFn: () => callApi(listMatchingLines, query),
    onSuccess: ({ serviceLineNumbers }) => onSelect(new Set(serviceLineNumbers)),
    onError: (error) => toastError('Failed to select the lines', error),
  });
  const actions = BULK_ACTIONS.filter(({ initial }) =>
    allows(profile, BULK_PERMISSIONS[initial.type]),
  );
  const topUp = actions.find(({ initial }) => initial.type === 'top_up');
  const begin = (action: BulkAction) => setOpen({ action, serviceLineNumbers: [...selected] });
  const close = (wasStarted: boolean) => {
    setOpen(undefined);
    if (wasStarted) onSelect(new Set());
  };
  const menuItems = actions
    .filter((action) => action !== topUp)
    .map((action) => ({ ...action, onSelect: () => begin(action) }));

  return (
    <div className="flex min-h-8 flex-wrap items-center gap-2">
      <p role="status" className={selected.size > 0 ? 'font-medium' : 'text-muted'}>
        {selected.size > 0 ? `${formatCount(selected.size)} selected` : 'Select lines to act on'}
      </p>
      {selected.size < total && (
        <Button variant="ghost" busy={selectAll.isPending} onClick={() => selectAll.mutate()}>
          Select all {formatCount(total)}
        </Button>
      )}
      {selected.size > 0 && (
        <>
          <Button variant="ghost" onClick={() => onSelect(new Set())}>
            Select none
          </Button>
          {topUp && (
            <Button variant="primary" onClick={() => begin(topUp)}>
              {topUp.label}
            </Button>
          )}
          <ActionMenu showLabel label="Actions" items={menuItems} />
        </>
      )}
      {open && <BulkDialog {...open} onClose={close} />}
    </div>
  );
}
