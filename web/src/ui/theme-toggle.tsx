import { Moon, Sun } from 'lucide-react';
import { saveTheme, useTheme } from '../lib/theme';
import { Button } from './button';
import { Tooltip } from './tooltip';

export function ThemeToggle() {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  return (
    <Tooltip text={label}>
      <Button
        title={undefined}
        variant="ghost"
        icon={other === 'light' ? Sun : Moon}
        aria-label={label}
        onClick={() => saveTheme(other)}
      />
    </Tooltip>
  );
}
