import { useMutation, useQuery } from '@tanstack/react-query';
import { fetchMFAPreference, setUpTOTP } from 'aws-amplify/auth';
import { updateMFAPreference, verifyTOTPSetup } from 'aws-amplify/auth';
import { ShieldCheck } from 'lucide-react';
import { QRCodeSVG } from 'qrcode.react';
import { useState } from 'react';
import { toast } from 'sonner';
import { config } from '../../lib/config';
import { useSession } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { ConfirmDialog, Dialog } from '../../ui/dialog';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { QueryState } from '../../ui/query-state';
import { CodeField, codeOf } from '../../ui/sign-in-fields';

interface ChangeProps {
  onChanged(): Promise<unknown>;
}

function SetUp({ onChanged }: ChangeProps) {
  const { email } = useSession().profile;
  const offer = useMutation({
    mutationFn: () => setUpTOTP(),
    onError: (error) => toastError('Failed to set up the authenticator', error),
  });
  const verify = async (field: ReadField) => {
    await verifyTOTPSetup({ code: codeOf(field) });
    await updateMFAPreference({ totp: 'PREFERRED' });
    await onChanged();
    toast.success('Authenticator added');
  };
  const issuer = encodeURIComponent(`${config().brandName} Portal`);
  return (
    <>
      <Button variant="primary" busy={offer.isPending} onClick={() => offer.mutate()}>
        Set up authenticator
      </Button>
      {offer.data && (
        <Dialog
          title="Set up authenticator"
          description="Scan this with your authenticator app, or type the key into it."
          width={400}
          onClose={offer.reset}
        >
          <QRCodeSVG
            title="QR code of the setup key"
            value={offer.data.getSetupUri(issuer, encodeURIComponent(email)).href}
            size={200}
            marginSize={4}
            className="justify-self-center rounded-lg"
          />
          <code className="rounded-md bg-raised p-2 text-center text-xs break-all select-all">
            {offer.data.sharedSecret}
          </code>
          <OneStepForm submitLabel="Verify" onSubmit={verify}>
            <CodeField label="Authenticator code" />
          </OneStepForm>
        </Dialog>
      )}
    </>
  );
}

function Remove({ onChanged }: ChangeProps) {
  const [isAsking, setIsAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => updateMFAPreference({ totp: 'DISABLED' }).then(onChanged),
    onSuccess: () => toast.success('Authenticator removed'),
  });
  return (
    <>
      <Button onClick={() => setIsAsking(true)}>Remove authenticator</Button>
      {isAsking && (
        <ConfirmDialog
          title="Remove your authenticator?"
          description="Your password, or access to your email, will be enough to sign in."
          confirmLabel="Remove"
          isDangerous
          busy={remove.isPending}
          error={remove.error}
          onConfirm={() => remove.mutate()}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}

export function AuthenticatorCard() {
  const enrolment = useQuery({
    queryKey: ['has-authenticator'],
    queryFn: async () => (await fetchMFAPreference()).enabled?.includes('TOTP') ?? false,
  });
  return (
    <Card
      title="Authenticator"
      description="Asks for a code from an app on your phone after your password. Magic links and emailed codes then no longer sign you in."
    >
      <QueryState query={enrolment} errorTitle="Failed to check authentication status">
        {(isOn) => (
          <div className="flex items-center justify-between gap-3">
            {isOn ? (
              <Badge tone="good" icon={ShieldCheck}>
                On
              </Badge>
            ) : (
              <Badge>Off</Badge>
            )}
            {isOn ? (
              <Remove onChanged={enrolment.refetch} />
            ) : (
              <SetUp onChanged={enrolment.refetch} />
            )}
          </div>
        )}
      </QueryState>
    </Card>
  );
}
