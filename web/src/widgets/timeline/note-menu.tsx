import { useState } from 'react';
import { deleteNote, shareNote, type Note } from '#shared/notes/contracts';
import { formatDateTime } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { ActionMenu } from '../../ui/action-menu';
import { ConfirmDialog } from '../../ui/dialog';

const QUESTIONS = {
  share: {
    title: 'Share this note?',
    description: 'The client that it was written under can then read it, with its author.',
    confirmLabel: 'Share',
  },
  delete: {
    title: 'Delete this note?',
    description: 'It leaves every timeline. The audit log keeps its text.',
    confirmLabel: 'Delete',
    isDangerous: true,
  },
};

export function NoteMenu({ note }: { note: Note }) {
  const { noteId, isShared } = note;
  const [asked, setAsked] = useState<keyof typeof QUESTIONS>();
  const share = useCommand(shareNote, {
    success: (saved) => (saved.isShared ? 'Note shared' : 'The note is internal again'),
    failure: 'Failed to change the note',
  });
  const remove = useCommand(deleteNote, {
    success: 'Note deleted',
    failure: 'Failed to delete the note',
  });
  const close = () => setAsked(undefined);
  const confirm = () => {
    if (asked === 'share') share.mutate({ noteId, isShared: true }, { onSettled: close });
    else remove.mutate({ noteId }, { onSettled: close });
  };
  const sharing = isShared
    ? { label: 'Make Internal', onSelect: () => share.mutate({ noteId, isShared: false }) }
    : { label: 'Share with the Client', onSelect: () => setAsked('share') };
  return (
    <>
      <ActionMenu
        label={`Actions for the note of ${formatDateTime(note.at)}`}
        items={[
          ...(note.clientId === null ? [] : [sharing]),
          { label: 'Delete', isDangerous: true, onSelect: () => setAsked('delete') },
        ]}
      />
      {asked && (
        <ConfirmDialog
          {...QUESTIONS[asked]}
          busy={share.isPending || remove.isPending}
          onConfirm={confirm}
          onClose={close}
        >
          <p className="rounded-md bg-raised p-3 whitespace-pre-wrap wrap-anywhere">{note.text}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
