import { Button } from './button';
import { CopyId } from './copy-id';
import { Dialog, DialogActions } from './dialog';

interface Shown {
  secret: string;
  onClose(): void;
}

export function SecretDialog({
  secret,
  ...dialog
}: Shown & { title: string; description: string }) {
  return (
    <Dialog {...dialog}>
      <div className="rounded-md border bg-raised px-2.5 py-1.5">
        <CopyId id={secret} />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={dialog.onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function SigningSecretDialog(shown: Shown) {
  return (
    <SecretDialog
      title="Copy the Signing Secret"
      description="Your receiver checks each message with it. It is shown only now; to get another, remove the webhook and add it again."
      {...shown}
    />
  );
}
