import { useState, type ComponentType } from 'react';
import { assignRows, type AttentionRow } from '#shared/attention/contracts';
import { counted, formatCount } from '../../lib/format';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { Checkbox } from '../../ui/field';
import { AttentionItem } from './attention-item';
import { AcknowledgeRowsDialog, OwnerDialog, type RowsDialogProps } from './row-dialogs';

interface AttentionListProps {
  rows: AttentionRow[];
  /** Empty unless the rows are grouped by client. */
  groups: { clientId: string | null; count: number }[];
}

/** Only rows that are on screen count as selected, so nothing unseen is acted on. */
function useSelection(shown: AttentionRow[]) {
  const [ticked, setTicked] = useState<string[]>([]);
  const rowIds = shown.map(({ rowId }) => rowId).filter((rowId) => ticked.includes(rowId));
  const checkboxOf = (rows: AttentionRow[]) => {
    const own = rows.map(({ rowId }) => rowId);
    const checked = own.every((rowId) => rowIds.includes(rowId));
    const others = rowIds.filter((rowId) => !own.includes(rowId));
    return { checked, onChange: () => setTicked(checked ? others : [...others, ...own]) };
  };
  return { rowIds, checkboxOf, clear: () => setTicked([]) };
}
type Selection = ReturnType<typeof useSelection>;

function SelectionBar({ rows, selection }: { rows: AttentionRow[]; selection: Selection }) {
  const { rowIds, checkboxOf, clear } = selection;
  const [opened, open] = useState<{ Dialog: ComponentType<RowsDialogProps> } | null>(null);
  const finish = () => {
    open(null);
    clear();
  };
  return (
    <div
      role="group"
      aria-label="Selection"
      className="flex min-h-8 flex-wrap items-center gap-x-3 gap-y-1 px-3.25"
    >
      <Checkbox label="Select all on this page" {...checkboxOf(rows)} />
      {rowIds.length > 0 && (
        <>
          <span className="text-muted">{formatCount(rowIds.length)} selected</span>
          <Button onClick={() => open({ Dialog: OwnerDialog })}>Set Owner</Button>
          <Button onClick={() => open({ Dialog: AcknowledgeRowsDialog })}>Acknowledge</Button>
        </>
      )}
      {opened && <opened.Dialog rowIds={rowIds} onDone={finish} onClose={() => open(null)} />}
    </div>
  );
}

export function AttentionList({ rows, groups }: AttentionListProps) {
  const selection = useSelection(rows);
  const canSelect = useCanCall(assignRows);
  const listOf = (label: string, own: AttentionRow[]) => (
    <ol aria-label={label} className="divide-y rounded-lg border bg-surface">
      {own.map((row) => (
        <AttentionItem
          key={row.rowId}
          row={row}
          showsClient={groups.length === 0}
          checkbox={canSelect ? selection.checkboxOf([row]) : undefined}
        />
      ))}
    </ol>
  );
  const groupOf = ({ clientId, count }: AttentionListProps['groups'][number]) => {
    const own = rows.filter((row) => row.clientId === clientId);
    const name = own[0]?.clientName ?? 'No single client';
    const title = <span className="font-semibold wrap-anywhere">{name}</span>;
    const part = own.length < count ? `${formatCount(own.length)} of ` : '';
    return (
      <div key={clientId} className="grid grid-cols-1 gap-1">
        <div className="flex flex-wrap items-center gap-x-3 px-3.25">
          {canSelect ? <Checkbox label={title} {...selection.checkboxOf(own)} /> : title}
          <span className="text-muted">{part + counted(count, 'row')}</span>
        </div>
        {listOf(name, own)}
      </div>
    );
  };
  return (
    <div className="grid grid-cols-1 gap-2">
      {canSelect && <SelectionBar rows={rows} selection={selection} />}
      {groups.length === 0 ? listOf('Needs attention', rows) : groups.map(groupOf)}
    </div>
  );
}
