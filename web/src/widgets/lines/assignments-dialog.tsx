import { useState } from 'react';
import {
  correctAssignment,
  listAssignments,
  voidAssignment,
  type NamedAssignment,
} from '#shared/clients/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { ActionMenu } from '../../ui/action-menu';
import { DataTable, type Column } from '../../ui/data-table';
import { ConfirmDialog, Dialog } from '../../ui/dialog';
import { QueryState } from '../../ui/query-state';
import { FormDialog } from '../form/form';
import { TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';

/** A time as a `datetime-local` field holds it, here in UTC. */
const toField = (time: string) => time.slice(0, 16);
const shown = (time: string) => (
  <>
    <span className="whitespace-nowrap">{time.slice(0, 10)}</span> {time.slice(11, 16)}
  </>
);

interface ChangeProps {
  serviceLineNumber: string;
  assignment: NamedAssignment;
  onClose(): void;
}

function CorrectDialog({ serviceLineNumber, assignment, onClose }: ChangeProps) {
  const stored = { from: toField(assignment.from), to: toField(assignment.to ?? '') };
  const { assignmentId } = assignment;
  // An untouched field is not sent, as it has lost its seconds.
  const changed = (dates: typeof stored, end: 'from' | 'to') =>
    dates[end] === stored[end] ? undefined : `${dates[end]}:00Z`;
  const form = useForm(correctAssignment, {
    initial: stored,
    toInput: (dates: typeof stored) => ({
      serviceLineNumber,
      assignmentId,
      from: changed(dates, 'from'),
      to: changed(dates, 'to'),
    }),
    check: ({ from, to }) => ({
      from: !from && 'Enter a date and time',
      to: assignment.to !== null && !to && 'Enter a date and time',
    }),
    success: 'Assignment corrected',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Correct the assignment to ${assignment.clientName}`}
      description="These dates decide which of the line's telemetry and usage belongs to the client."
      submitLabel="Save"
      onClose={onClose}
    >
      <TextInput form={form} name="from" label="From (UTC)" type="datetime-local" />
      {assignment.to !== null && (
        <TextInput form={form} name="to" label="Until (UTC)" type="datetime-local" />
      )}
    </FormDialog>
  );
}

function VoidDialog({ serviceLineNumber, assignment, onClose }: ChangeProps) {
  const remove = useCommand(voidAssignment, { success: 'Assignment voided' });
  const { assignmentId, clientName, to } = assignment;
  return (
    <ConfirmDialog
      title={`Void the assignment to ${clientName}?`}
      description="Do this only for a mistake. It will be as if the client never had the line, though the history keeps a record."
      confirmLabel="Void Assignment"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ serviceLineNumber, assignmentId }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>
        {to === null
          ? 'The line becomes unassigned.'
          : "A later client may then see this period's telemetry and usage."}
      </p>
    </ConfirmDialog>
  );
}

/** Which clients have had a line and when. An admin can correct or void each period. */
export function AssignmentsDialog({ serviceLineNumber, onClose }: Omit<ChangeProps, 'assignment'>) {
  const assignments = useRead(listAssignments, { serviceLineNumber }, { staleMs: 0 });
  const [change, setChange] = useState<{ View: typeof VoidDialog; assignment: NamedAssignment }>();
  const columns: Column<NamedAssignment>[] = [
    { header: 'Client', cell: (row) => <span className="wrap-break-word">{row.clientName}</span> },
    { header: 'From (UTC)', cell: (row) => shown(row.from) },
    { header: 'Until (UTC)', cell: (row) => (row.to ? shown(row.to) : 'Current') },
  ];
  const actions: Column<NamedAssignment> = {
    header: 'Actions',
    align: 'right',
    cell: (assignment) => (
      <ActionMenu
        label={`Change the assignment to ${assignment.clientName}`}
        items={[
          {
            label: 'Correct Dates',
            onSelect: () => setChange({ View: CorrectDialog, assignment }),
          },
          {
            label: 'Void',
            isDangerous: true,
            onSelect: () => setChange({ View: VoidDialog, assignment }),
          },
        ]}
      />
    ),
  };
  const canChange = useCanCall(correctAssignment);
  return (
    <Dialog title="Assignments" description={serviceLineNumber} width={640} onClose={onClose}>
      <QueryState query={assignments} errorTitle="Failed to load assignments">
        {({ items }) => (
          <DataTable
            label="Assignments"
            columns={canChange ? [...columns, actions] : columns}
            rows={items}
            rowKey={(row) => row.assignmentId}
            empty="This line has had no client"
          />
        )}
      </QueryState>
      {change && (
        <change.View
          serviceLineNumber={serviceLineNumber}
          assignment={change.assignment}
          onClose={() => setChange(undefined)}
        />
      )}
    </Dialog>
  );
}
