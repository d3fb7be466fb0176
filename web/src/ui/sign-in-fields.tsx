import { config } from '../lib/config';
import { TextField } from './field';
import type { ReadField } from './one-step-form';

export function EmailField({ value }: { value?: string }) {
  return (
    <TextField
      label="Email"
      name="email"
      type="email"
      autoComplete="username"
      defaultValue={value}
      required
    />
  );
}

export function emailOf(field: ReadField): string {
  const email = field('email').trim().toLowerCase();
  if (!email) throw new Error('Please enter your email address');
  return email;
}

export function CurrentPasswordField({ label }: { label: string }) {
  return (
    <TextField
      label={label}
      name="password"
      type="password"
      autoComplete="current-password"
      required
    />
  );
}

export function passwordOf(field: ReadField): string {
  if (!field('password')) throw new Error('Please enter your password');
  return field('password');
}

export function CodeField({ label = 'Code' }: { label?: string }) {
  return (
    <TextField
      label={label}
      name="code"
      inputMode="numeric"
      autoComplete="one-time-code"
      className="font-mono tracking-widest"
      autoFocus
      required
    />
  );
}

/** Authenticators show a code in two groups, and people type it so. */
export function codeOf(field: ReadField): string {
  const code = field('code').replace(/\s/g, '');
  if (!code) throw new Error('Please enter the code');
  return code;
}

export function NewPasswordFields() {
  const shared = { type: 'password', autoComplete: 'new-password', required: true };
  const hint = `At least ${config().passwordMinLength} characters`;
  return (
    <>
      <TextField label="New password" name="newPassword" hint={hint} {...shared} />
      <TextField label="Confirm password" name="repeatedPassword" {...shared} />
    </>
  );
}

export function newPasswordOf(field: ReadField): string {
  const password = field('newPassword');
  const { passwordMinLength } = config();
  if (password !== field('repeatedPassword')) throw new Error('Passwords do not match');
  if (password.length < passwordMinLength) {
    throw new Error(`Password must be at least ${passwordMinLength} characters long`);
  }
  return password;
}
