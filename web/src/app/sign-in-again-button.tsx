import { useMutation } from '@tanstack/react-query';
import { signOut } from '../features/auth/use-auth';
import { Button } from '../ui/button';

const REDIRECT_DELAY_MS = 500;

interface SignInAgainButtonProps {
  variant?: 'primary' | 'ghost';
  onSignedOut?(): void;
  children: string;
}

export function SignInAgainButton({
  variant = 'primary',
  onSignedOut,
  children,
}: SignInAgainButtonProps) {
  const leave = useMutation({
    mutationFn: async () => {
      await new Promise((resolve) => setTimeout(resolve, REDIRECT_DELAY_MS));
      await signOut();
    },
    networkMode: 'always',
    onSettled: onSignedOut,
  });
  return (
    <Button variant={variant} busy={leave.isPending} onClick={() => leave.mutate()}>
      {leave.isPending ? 'Clearing cached data and redirecting...' : children}
    </Button>
  );
}
