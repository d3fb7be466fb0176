import { addDays, format, isValid, parseISO } from 'date-fns';
import { Bell, BellOff } from 'lucide-react';
import { useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { getMute, muteLine, unmuteLine, type Mute } from '#shared/notices/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { FormDialog } from '../../widgets/form/form';
import { DateInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

interface MuteDialogProps {
  serviceLineNumber: string;
  mute: Mute | null;
  onClose(): void;
}

function MuteDialog({ serviceLineNumber, mute, onClose }: MuteDialogProps) {
  const form = useForm(muteLine, {
    initial: { until: format(mute?.until ?? addDays(Date.now(), 7), 'yyyy-MM-dd') },
    toInput: ({ until }) => {
      const midnight = parseISO(until);
      return { serviceLineNumber, until: isValid(midnight) ? midnight.toISOString() : '' };
    },
    success: 'Line muted',
    onDone: onClose,
  });
  const end = useCommand(unmuteLine, { success: 'Line unmuted', failure: 'Failed to unmute' });
  const unmute = () => end.mutate({ serviceLineNumber }, { onSuccess: onClose });
  return (
    <FormDialog
      form={form}
      title="Mute Notices"
      description="Neither staff nor the client is told about this line. Whatever is still wrong when the mute ends is sent then."
      submitLabel="Mute"
      otherActions={
        mute && (
          <Button busy={end.isPending} onClick={unmute}>
            Unmute
          </Button>
        )
      }
      onClose={onClose}
    >
      <DateInput
        form={form}
        name="until"
        label="Mute until"
        hint="Notices resume at the start of this day, in your time zone."
      />
    </FormDialog>
  );
}

export function MuteButton({ line: { serviceLineNumber } }: { line: LineDetail }) {
  const canMute = useCanCall(muteLine);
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
