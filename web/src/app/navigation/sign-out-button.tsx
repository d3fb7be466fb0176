import { useMutation } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { toast } from 'sonner';
import { isStaff } from '#shared/access/permissions';
import { useSession } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

export function SignOutButton() {
  const { profile, signOut } = useSession();
  const leave = useMutation({
    mutationFn: signOut,
    networkMode: 'always',
    onSettled: (_, error) => {
      if (!isStaff(profile.role)) toast.success('Signed out successfully');
      else if (error) toastError('Sign out completed, but there was an error');
      else toast.success('Successfully signed out');
    },
  });
  return (
    <Button variant="ghost" icon={LogOut} busy={leave.isPending} onClick={() => leave.mutate()}>
      {leave.isPending ? 'Signing Out...' : 'Sign Out'}
    </Button>
  );
}
