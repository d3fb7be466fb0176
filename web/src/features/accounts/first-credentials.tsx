import { toast } from 'sonner';
import { useSession } from '../../lib/session';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { CredentialsForm } from './credentials-form';

const SIGN_OUT_DELAY_MS = 1500;

export function FirstCredentials({ onSaved }: { onSaved(): void }) {
  const { signOut } = useSession();
  const finish = () => {
    onSaved();
    toast.success('Credentials saved successfully. Please sign in again to continue.', {
      duration: 8000,
    });
    setTimeout(() => void signOut(), SIGN_OUT_DELAY_MS);
  };
  return (
    <div className="mx-auto max-w-lg pt-6">
      <Page
        title="Connect your Starlink account"
        description="Create a service account for this portal in Starlink's account settings, and enter its credentials here."
      >
        <Card title="Starlink API Credentials">
          <CredentialsForm onSaved={finish} />
        </Card>
      </Page>
    </div>
  );
}
