import { useState, type ComponentProps } from 'react';
import { allows, allowsFor } from '#shared/access/permissions';
import { useSession } from '../../lib/session';
import { Button } from '../../ui/button';
import { AskDialog, type Asking } from './ask-dialog';

interface AskButtonProps extends Asking, Pick<ComponentProps<typeof Button>, 'variant'> {
  label?: string;
}

/** Opens the form of a service request. A user who may not make one sees nothing. */
export function AskButton({ label, variant, ...asking }: AskButtonProps) {
  const { profile } = useSession();
  const [isOpen, setOpen] = useState(false);
  const clientId = asking.line ? asking.line.clientId : asking.clientId;
  const mayAsk =
    clientId === undefined
      ? allows(profile, 'asks:make')
      : allowsFor(profile, 'asks:make', clientId);
  if (!mayAsk) return null;
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        {label ?? (asking.line ? 'Make a Request' : 'Request a New Site')}
      </Button>
      {isOpen && <AskDialog {...asking} onClose={() => setOpen(false)} />}
    </>
  );
}
