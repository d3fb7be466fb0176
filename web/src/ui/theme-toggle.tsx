import { Moon, Sun } from 'lucide-react';
import { saveTheme, useTheme } from '../lib/theme';
import { Button } from './button';

export function ThemeToggle() {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <Button
      variant="ghost"
      icon={other === 'light' ? Sun : Moon}
      aria-label={`Switch to the ${other} theme`}
      onClick={() => saveTheme(other)}
    />
  );
}
