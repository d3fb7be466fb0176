import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { toast } from 'sonner';
import { rereadTopics } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

/** Reads the lines on screen from the portal again. It asks nothing of Starlink. */
export function RereadButton({ success, failure }: { success: string; failure: string }) {
  const reread = useMutation({
    mutationFn: () => rereadTopics(['lines', 'status', 'clients']),
    networkMode: 'always',
    onSuccess: () => toast.success(success),
    onError: (error) => toastError(failure, error),
  });
  return (
    <Button icon={RefreshCw} busy={reread.isPending} onClick={() => reread.mutate()}>
      Refresh
    </Button>
  );
}
