import { removeRouterConfig } from '#shared/routers/contracts';
import type { RouterRow } from '#shared/routers/list-contracts';
import { useCommand } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';

export function RemoveDialog({ router, onClose }: { router: RouterRow; onClose(): void }) {
  const remove = useCommand(removeRouterConfig, {
    success: 'Router configuration has been removed',
    failure: 'Failed to remove configuration',
  });
  return (
    <ConfirmDialog
      title="Remove this router's configuration?"
      description={`The WiFi at ${router.lineNickname ?? router.serviceLineNumber} will no longer be managed from the portal. The configuration stays on the account.`}
      confirmLabel="Remove Config"
      busyLabel="Removing..."
      isDangerous
      busy={remove.isPending}
      onConfirm={() => remove.mutate({ routerId: router.routerId }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}
