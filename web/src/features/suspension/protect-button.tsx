import { Shield, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLineProtection, protectLine } from '#shared/suspension/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

interface ProtectDialogProps {
  serviceLineNumber: string;
  reason: string | null;
  onClose(): void;
}

function ProtectDialog({ serviceLineNumber, reason, onClose }: ProtectDialogProps) {
  const form = useForm(protectLine, {
    initial: { serviceLineNumber, reason: reason ?? '' },
    success: 'Line protected',
    onDone: onClose,
  });
  const end = useCommand(protectLine, {
    success: 'Protection ended',
    failure: 'Failed to end the protection',
  });
  const endProtection = () =>
    end.mutate({ serviceLineNumber, reason: null }, { onSuccess: onClose });
  return (
    <FormDialog
      form={form}
      title="Protect This Line"
      description="It is never suspended for non-payment, whoever has it. If it is suspended, it is restored."
      submitLabel="Protect"
      otherActions={
        reason && (
          <Button busy={end.isPending} onClick={endProtection}>
            End Protection
          </Button>
        )
      }
      onClose={onClose}
    >
      <TextInput form={form} name="reason" label="Reason" hint="Such as a clinic or a vessel" />
    </FormDialog>
  );
}

export function ProtectButton({ line: { serviceLineNumber } }: { line: LineDetail }) {
  const mayProtect = useCanCall(protectLine);
  const { data } = useRead(getLineProtection, { serviceLineNumber }, { enabled: mayProtect });
  const [isOpen, setIsOpen] = useState(false);
  if (!data) return null;
  return (
    <>
      <Button icon={data.reason ? ShieldCheck : Shield} onClick={() => setIsOpen(true)}>
        {data.reason ? 'Protected' : 'Protect'}
      </Button>
      {isOpen && (
        <ProtectDialog
          serviceLineNumber={serviceLineNumber}
          reason={data.reason}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}
