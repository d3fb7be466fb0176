import type { CSSProperties } from 'react';
import { Toaster } from 'sonner';
import { useTheme } from '../lib/theme';

const LOOK: CSSProperties & Record<`--${string}`, string> = {
  '--normal-bg': 'var(--color-surface)',
  '--normal-border': 'var(--color-line)',
  '--normal-text': 'var(--color-ink)',
  fontFamily: 'inherit',
};

export function Toasts() {
  return (
    <Toaster
      position="top-right"
      offset={8}
      visibleToasts={1}
      theme={useTheme()}
      closeButton
      style={LOOK}
      // An open dialog turns the pointer off for the rest of the page.
      className="pointer-events-auto"
      toastOptions={{
        classNames: { success: '[&_[data-icon]]:text-good', error: '[&_[data-icon]]:text-bad' },
      }}
    />
  );
}
