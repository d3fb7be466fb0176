import { removeRouterConfig } from '#shared/routers/contracts';
import type { RouterRow } from '#shared/routers/list-contracts';
import { useCommand } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { ConfirmDialog } from '../../ui/dialog';
import { failureTitle } from './failure-title';

export function RemoveDialog({ router, onClose }: { router: RouterRow; onClose(): void }) {
  const remove = useCommand(removeRouterConfig, {
    success: 'Router configuration has been removed',
  });
  const onError = (error: Error) => toastError(failureTitle(error, 'Failed to remove configuration'), error);
  return (
    <ConfirmDialog
      title="Remove this router's configuration?"
      description={`The WiFi at ${router.lineNickname ?? router.serviceLineNumber} will no longer be managed from the portal. The configuration stays on the account.`}
      confirmLabel="Remove Config"
      busyLabel="Removing..."
      isDangerous
      busy={remove.isPending}
      onConfirm={() => remove.mutate({ routerId: router.routerId }, { onSuccess: onClose, onError })}
      onClose={onClose}
    />
  );
}
