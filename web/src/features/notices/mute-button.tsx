import { addDays, format, isValid, parseISO } from 'date-fns';
import { Bell, BellOff } from 'lucide-react';
import { useState } from 'react';
import { ApiError } from '#shared/api/errors';
import type { LineDetail } from '#shared/fleet/contracts';
import { getMute, muteLine, unmuteLine, type Mute } from '#shared/notices/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { TextField } from '../../ui/field';

interface MuteDialogProps {
  serviceLineNumber: string;
  mute: Mute | null;
  onClose(): void;
}

function MuteDialog({ serviceLineNumber, mute, onClose }: MuteDialogProps) {
  const [date, setDate] = useState(() =>
    format(mute?.until ?? addDays(Date.now(), 7), 'yyyy-MM-dd'),
  );
  const save = useCommand(muteLine, { success: 'Line muted' });
  const end = useCommand(unmuteLine, { success: 'Line unmuted', failure: 'Failed to unmute' });
  const { error } = save;
  return (
    <Dialog
      title="Mute Notices"
      description="Neither staff nor the client is told about this line. Whatever is still wrong when the mute ends is sent then."
      onClose={onClose}
    >
      <form
        noValidate
        className="grid gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          const midnight = parseISO(date);
          const until = isValid(midnight) ? midnight.toISOString() : '';
          save.mutate({ serviceLineNumber, until }, { onSuccess: onClose });
        }}
      >
        <TextField
          label="Mute until"
          type="date"
          value={date}
          onChange={(event) => setDate(event.target.value)}
          hint="Notices resume at the start of this day, in your time zone."
          error={(error instanceof ApiError && error.fields?.until) || error?.message}
        />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          {mute && (
            <Button
              busy={end.isPending}
              onClick={() => end.mutate({ serviceLineNumber }, { onSuccess: onClose })}
            >
              Unmute
            </Button>
          )}
          <Button type="submit" variant="primary" busy={save.isPending}>
            Mute
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

export function MuteButton({ line: { serviceLineNumber } }: { line: LineDetail }) {
  const canMute = useCan('fleet:manage');
  const mute = useRead(getMute, { serviceLineNumber }, { enabled: canMute }).data?.mute ?? null;
  const [isOpen, setIsOpen] = useState(false);
  if (!canMute) return null;
  return (
    <>
      <Button icon={mute ? BellOff : Bell} onClick={() => setIsOpen(true)}>
        {mute ? `Muted until ${format(mute.until, 'MMM d')}` : 'Mute Notices'}
      </Button>
      {isOpen && (
        <MuteDialog
          serviceLineNumber={serviceLineNumber}
          mute={mute}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}
