import { Button } from './button';
import { CopyId } from './copy-id';
import { Dialog, DialogActions } from './dialog';

export function SigningSecretDialog({ secret, onClose }: { secret: string; onClose(): void }) {
  return (
    <Dialog
      title="Copy the Signing Secret"
      description="Your receiver checks each message with it. It is shown only now; to get another, remove the webhook and add it again."
      onClose={onClose}
    >
      <div className="rounded-md border bg-raised px-2.5 py-1.5">
        <CopyId id={secret} />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
