import clsx from 'clsx';
import { Eye, EyeOff } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../ui/button';
import { controlClass, Field, type FieldProps } from '../../ui/field';

interface PasswordFieldProps extends FieldProps {
  value: string;
  onChange(value: string): void;
}

export function PasswordField({ value, onChange, ...field }: PasswordFieldProps) {
  const [isShown, setShown] = useState(false);
  return (
    <Field {...field}>
      {(control) => (
        <div className="relative">
          <input
            {...control}
            type={isShown ? 'text' : 'password'}
            // Otherwise a browser fills in the user's sign-in password.
            autoComplete="new-password"
            autoCapitalize="none"
            spellCheck={false}
            value={value}
            onChange={(event) => onChange(event.target.value)}
            className={clsx(controlClass, 'h-9 w-full pr-10')}
          />
          <Button
            variant="ghost"
            icon={isShown ? EyeOff : Eye}
            aria-label={isShown ? 'Hide what you typed' : 'Show what you typed'}
            onClick={() => setShown(!isShown)}
            className="absolute top-0.5 right-0.5"
          />
        </div>
      )}
    </Field>
  );
}
