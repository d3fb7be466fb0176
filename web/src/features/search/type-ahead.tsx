import { useEffectEvent, useLayoutEffect } from 'react';

export interface Typed {
  text: string;
  /** Enter came after the text. */
  isEntered: boolean;
}

interface TypeAheadProps {
  onType(change: (typed: Typed) => Typed): void;
  onClose(): void;
}

/** Stands in for the dialog while its code arrives, so that a quick paste and Enter are not lost. */
export function TypeAhead({ onType, onClose }: TypeAheadProps) {
  const append = (more: string) => onType(({ text }) => ({ text: text + more, isEntered: false }));
  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    event.preventDefault();
    append(event.clipboardData?.getData('text').replace(/\s+/g, ' ') ?? '');
  });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey) return;
    if (key === 'Escape') onClose();
    else if (key === 'Enter') onType(({ text }) => ({ text, isEntered: true }));
    else if (key === 'Backspace')
      onType(({ text }) => ({ text: text.slice(0, -1), isEntered: false }));
    else if (key.length === 1) append(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  useLayoutEffect(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    addEventListener('paste', (event) => onPaste(event), options);
    addEventListener('keydown', (event) => onKey(event), options);
    return () => stop.abort();
  }, []);
  return <div className="fixed inset-0 z-30 bg-scrim" onClick={onClose} />;
}
