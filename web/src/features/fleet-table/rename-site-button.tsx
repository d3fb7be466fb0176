import { useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { Button } from '../../ui/button';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

function RenameSiteDialog({ line, onClose }: { line: LineDetail; onClose(): void }) {
  const form = useForm(renameLine, {
    initial: { serviceLineNumber: line.serviceLineNumber, nickname: line.nickname ?? '' },
    success: 'Site renamed',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Rename Site"
      description="Your provider sees the new name too. The WiFi name stays as it is."
      submitLabel="Rename"
      onClose={onClose}
    >
      <TextInput form={form} name="nickname" label="Site Name" maxLength={200} />
    </FormDialog>
  );
}

export function RenameSiteButton({ line }: { line: LineDetail }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Rename</Button>
      {isOpen && <RenameSiteDialog line={line} onClose={() => setOpen(false)} />}
    </>
  );
}
