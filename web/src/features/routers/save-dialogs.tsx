import type { EditableConfig } from '#shared/routers/contracts';
import { counted, formatCount } from '../../lib/format';
import { Button } from '../../ui/button';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';

export type Scope = 'all' | 'this_router';

export function describeSharing({
  routerCount,
  clientCount,
  isDefault,
}: NonNullable<EditableConfig['sharing']>) {
  const routers = counted(routerCount, 'router');
  const clients = clientCount > 1 ? ` of ${formatCount(clientCount)} clients` : '';
  const future = isDefault ? ", and is the account's default for new routers" : '';
  return `This configuration is on ${routers}${clients}${future}.`;
}

interface ConfirmSaveProps {
  sharing: EditableConfig['sharing'];
  dangers: string[];
  scope: Scope | undefined;
  onScope(scope: Scope): void;
  onConfirm(): void;
  onClose(): void;
}

export function ConfirmSaveDialog(props: ConfirmSaveProps) {
  const { sharing, dangers, scope, onScope, onConfirm, onClose } = props;
  const choice = (value: Scope, label: string) => (
    <label className="flex min-h-8 items-center gap-2">
      <input
        type="radio"
        name="scope"
        checked={scope === value}
        onChange={() => onScope(value)}
        className="size-4 shrink-0 accent-action"
      />
      {label}
    </label>
  );
  return (
    <ConfirmDialog
      title="Save these changes?"
      confirmLabel="Save Changes"
      isDangerous={dangers.length > 0}
      disabled={sharing !== null && !scope}
      onConfirm={onConfirm}
      onClose={onClose}
    >
      {dangers.length > 0 && (
        <Notice tone="warn" title="Undoing this can take a site visit">
          {dangers.join(' ')}
        </Notice>
      )}
      {sharing && (
        <fieldset>
          <legend className="mb-2">{describeSharing(sharing)}</legend>
          {choice('this_router', 'Only this router, which gets a copy')}
          {choice('all', 'All routers on this configuration')}
        </fieldset>
      )}
    </ConfirmDialog>
  );
}

export function SavedDialog({
  changedBypass,
  onClose,
}: {
  changedBypass: boolean;
  onClose(): void;
}) {
  return (
    <Dialog
      title="Configuration Saved"
      description="The configuration is sent immediately if the router is online. Otherwise it is applied when the router comes back online. This typically takes 1-2 minutes."
      onClose={onClose}
    >
      {changedBypass && (
        <Notice>
          {
            'Bypass mode change will take approximately 3 minutes to take effect. The setting is locked during this time.'
          }
        </Notice>
      )}
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
