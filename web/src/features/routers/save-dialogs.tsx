import type { EditableConfig, SaveScope } from '#shared/routers/contracts';
import { counted, formatCount } from '../../lib/format';
import { Button } from '../../ui/button';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';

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

/** What a save can reach, the default first. */
export function scopesOf(config: EditableConfig): [SaveScope, string][] {
  const { siteRouterCount, sharing, reachesOtherSites } = config;
  const scopes: [SaveScope, string][] =
    siteRouterCount > 1
      ? [
          ['this_site', `All ${siteRouterCount} routers at this site`],
          ['this_router', 'Only this router'],
        ]
      : [['this_site', 'Only this router, which gets a copy']];
  if (sharing && reachesOtherSites) scopes.push(['all', 'All routers on this configuration']);
  return scopes;
}

interface ConfirmSaveProps {
  config: EditableConfig;
  dangers: string[];
  removedNetworks: string[];
  scope: SaveScope;
  onScope(scope: SaveScope): void;
  onConfirm(): void;
  onClose(): void;
}

export function ConfirmSaveDialog(props: ConfirmSaveProps) {
  const { config, dangers, removedNetworks, scope, onScope, onConfirm, onClose } = props;
  const scopes = scopesOf(config);
  const choice = ([value, label]: [SaveScope, string]) => (
    <label key={value} className="flex min-h-8 items-center gap-2">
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
      onConfirm={onConfirm}
      onClose={onClose}
    >
      {dangers.length > 0 && (
        <Notice tone="warn" title="Undoing this can take a site visit">
          {dangers.join(' ')}
        </Notice>
      )}
      {removedNetworks.length > 0 && (
        <Notice tone="warn" title="These networks will be removed">
          {removedNetworks.join('; ')}. Devices on them will be disconnected.
        </Notice>
      )}
      {scopes.length > 1 && (
        <fieldset>
          <legend className="mb-2">
            {config.sharing ? describeSharing(config.sharing) : 'Which routers get these settings?'}
          </legend>
          {scopes.map(choice)}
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
