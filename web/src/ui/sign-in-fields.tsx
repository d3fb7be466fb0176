import { TextField } from './field';
import type { ReadField } from './one-step-form';

export function EmailField() {
  return <TextField label="Email" name="email" type="email" autoComplete="username" required />;
}

export function cleanEmail(typed: string): string {
  const email = typed.trim().toLowerCase();
  if (!email) throw new Error('Please enter your email address');
  return email;
}

export const emailOf = (field: ReadField) => cleanEmail(field('email'));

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
export function cleanCode(typed: string): string {
  const code = typed.replace(/\s/g, '');
  if (!code) throw new Error('Please enter the code');
  return code;
}

export const codeOf = (field: ReadField) => cleanCode(field('code'));
