import { useEffect, useState } from 'react';
import { ConfirmDialog } from '../../ui/dialog';

/** Asks before `leave`, a reload or closing the tab drops what was typed. */
export function useUnsavedEdits() {
  const [hasEdits, setHasEdits] = useState(false);
  const [waiting, setWaiting] = useState<{ go(): void } | null>(null);
  useEffect(() => {
    if (!hasEdits) return;
    const ask = (event: Event) => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    return () => window.removeEventListener('beforeunload', ask);
  }, [hasEdits]);

  const discardDialog = waiting && (
    <ConfirmDialog
      title="Discard your changes?"
      description="What you changed on this router has not been saved."
      confirmLabel="Discard Changes"
      isDangerous
      onConfirm={() => {
        setWaiting(null);
        waiting.go();
      }}
      onClose={() => setWaiting(null)}
    />
  );
  const leave = (go: () => void) => (hasEdits ? setWaiting({ go }) : go());
  return { setHasEdits, leave, discardDialog };
}
