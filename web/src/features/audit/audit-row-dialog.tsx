import type { ReactNode } from 'react';
import type { AuditRow } from '#shared/audit/contracts';
import { Button } from '../../ui/button';
import { CopyId } from '../../ui/copy-id';
import { DataTable } from '../../ui/data-table';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Facts } from '../../ui/stat';
import { ResultBadge } from './result-badge';

function Value({ value }: { value: unknown }) {
  if (value === undefined) return null;
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 1);
  return <span className="font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text}</span>;
}

interface Props {
  row: AuditRow;
  onShowSubject(): void;
  onClose(): void;
}

export function AuditRowDialog({ row, onShowSubject, onClose }: Props) {
  const { before, after, subject } = row;
  const fields = Object.keys({ ...before, ...after }).sort();
  const facts: [string, ReactNode][] = [
    ['Time (UTC)', row.at],
    ['By', row.actor.name],
    [
      'Subject',
      <>
        {subject.type} <CopyId id={subject.id} />
      </>,
    ],
    ['Account', row.accountNumber && <CopyId id={row.accountNumber} />],
    ['Result', <ResultBadge result={row.result} />],
    ['Error', row.error],
    ['Notes', row.notes],
  ];
  return (
    <Dialog title={row.action} width={720} onClose={onClose}>
      <Facts facts={facts.filter(([, value]) => value)} />
      {fields.length > 0 && (
        <DataTable
          label="Changes"
          rows={fields}
          rowKey={(field) => field}
          empty={null}
          columns={[
            { header: 'Field', cell: (field) => field },
            { header: 'Before', cell: (field) => <Value value={before?.[field]} /> },
            { header: 'After', cell: (field) => <Value value={after?.[field]} /> },
          ]}
        />
      )}
      <DialogActions>
        <Button onClick={onShowSubject}>Show All for This Subject</Button>
      </DialogActions>
    </Dialog>
  );
}
