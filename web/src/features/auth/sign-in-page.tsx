import { useMutation } from '@tanstack/react-query';
import { signIn } from 'aws-amplify/auth';
import { useForm } from 'react-hook-form';
import { config } from '../../lib/config';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { TextField } from '../../ui/field';
import { Logo } from '../../ui/logo';
import { Notice } from '../../ui/notice';
import { ThemeToggle } from '../../ui/theme-toggle';
import { reloadProfile } from './use-auth';

async function signInWithPassword({ email, password }: { email: string; password: string }) {
  const { isSignedIn } = await signIn({ username: email.trim(), password });
  if (!isSignedIn) throw new Error('This account needs a step that this page does not offer.');
  await reloadProfile();
}

export function SignInPage() {
  const form = useForm({ defaultValues: { email: '', password: '' } });
  const attempt = useMutation({ mutationFn: signInWithPassword });
  return (
    <main className="mx-auto grid min-h-dvh max-w-sm content-center gap-6 p-4">
      <div className="absolute top-3 right-3">
        <ThemeToggle />
      </div>
      <div className="grid justify-items-center gap-3">
        <Logo className="h-11" />
        <h1 className="text-xl font-semibold tracking-tight">{config().brandName} Portal</h1>
      </div>
      <Card>
        <form
          onSubmit={form.handleSubmit((values) => attempt.mutate(values))}
          className="grid gap-4"
        >
          <TextField
            label="Email"
            type="email"
            autoComplete="username"
            required
            {...form.register('email')}
          />
          <TextField
            label="Password"
            type="password"
            autoComplete="current-password"
            required
            {...form.register('password')}
          />
          {attempt.error && <Notice tone="bad">{attempt.error.message}</Notice>}
          <Button type="submit" variant="primary" busy={attempt.isPending}>
            Sign in
          </Button>
        </form>
      </Card>
    </main>
  );
}
