import { useState } from 'react';
import { addClientNote, addLineNote } from '#shared/notes/contracts';
import { FormDialog } from '../form/form';
import { CheckboxInput, TextAreaInput } from '../form/inputs';
import { useForm, type FormState } from '../form/use-form';
import type { TimelineOf } from './use-timeline';

interface Values {
  text: string;
  isShared: boolean;
}

const OPTIONS = { initial: { text: '', isShared: false }, success: 'Note added' };

interface FieldsProps {
  form: FormState<Values>;
  hasClient: boolean;
  onClose(): void;
}

function Fields({ form, hasClient, onClose }: FieldsProps) {
  return (
    <FormDialog
      form={form}
      title="Add Note"
      description="Only staff can read a note, unless you share it."
      submitLabel="Add Note"
      errorTitle="Failed to add the note"
      onClose={onClose}
    >
      <TextAreaInput form={form} name="text" label="Note" rows={4} />
      {hasClient && <CheckboxInput form={form} name="isShared" label="Share with the client" />}
    </FormDialog>
  );
}

interface LineNoteProps {
  serviceLineNumber: string;
  clientId: string | null;
  onClose(): void;
}

function LineNoteDialog({ serviceLineNumber, clientId, onClose }: LineNoteProps) {
  // Kept from the start, so that a note is not shared with whoever gets the line meanwhile.
  const [shown] = useState(clientId ?? undefined);
  const form = useForm(addLineNote, {
    ...OPTIONS,
    toInput: (values: Values, requestId) => ({
      ...values,
      serviceLineNumber,
      clientId: shown,
      requestId,
    }),
    onDone: onClose,
  });
  return <Fields form={form} hasClient={shown !== undefined} onClose={onClose} />;
}

function ClientNoteDialog({ clientId, onClose }: { clientId: string; onClose(): void }) {
  const form = useForm(addClientNote, {
    ...OPTIONS,
    toInput: (values: Values, requestId) => ({ ...values, clientId, requestId }),
    onDone: onClose,
  });
  return <Fields form={form} hasClient onClose={onClose} />;
}

export function NoteDialog({ of, onClose }: { of: TimelineOf; onClose(): void }) {
  return of.serviceLineNumber === undefined ? (
    <ClientNoteDialog clientId={of.clientId} onClose={onClose} />
  ) : (
    <LineNoteDialog {...of} onClose={onClose} />
  );
}
