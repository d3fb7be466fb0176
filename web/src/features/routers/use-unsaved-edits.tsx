import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { guardLeaving } from '../../lib/leave-guard';
import { ConfirmDialog } from '../../ui/dialog';

/** Where a click takes this tab within the portal, if anywhere. */
function destinationOf(event: MouseEvent): string | null {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target;
  if (!link || opensElsewhere || link.origin !== location.origin) return null;
  return link.pathname === location.pathname ? null : link.pathname + link.search + link.hash;
}

/** Back and Forward cannot be cancelled, so this page's entry is put back on top of where they led. */
function guardThisPage(ask: (go: () => void) => void): () => void {
  const { href, pathname } = location;
  const state: unknown = history.state;
  return guardLeaving({
    ask,
    onHistoryMove(event) {
      if (location.pathname === pathname) return;
      event.stopImmediatePropagation();
      history.pushState(state, '', href);
      ask(() => history.back());
    },
  });
}

/** Asks before `leavePage`, a link, Back, a reload or closing the tab drops what was typed. */
export function useUnsavedEdits() {
  const [hasEdits, setHasEdits] = useState(false);
  const [waiting, setWaiting] = useState<{ go(): void } | null>(null);
  const navigate = useNavigate();
  useEffect(() => {
    if (!hasEdits) return;
    const ask = (event: Event) => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    // React Router's own blocker does not work under a BrowserRouter.
    const holdLink = (event: MouseEvent) => {
      const destination = destinationOf(event);
      if (!destination) return;
      event.preventDefault();
      setWaiting({ go: () => void navigate(destination) });
    };
    document.addEventListener('click', holdLink, true);
    const release = guardThisPage((go) => setWaiting({ go }));
    return () => {
      release();
      window.removeEventListener('beforeunload', ask);
      document.removeEventListener('click', holdLink, true);
    };
  }, [hasEdits, navigate]);

  const discardDialog = waiting && (
    <ConfirmDialog
      title="Discard your changes?"
      description="What you changed on this router has not been saved."
      confirmLabel="Discard Changes"
      isDangerous
      onConfirm={() => {
        setWaiting(null);
        setHasEdits(false);
        waiting.go();
      }}
      onClose={() => setWaiting(null)}
    />
  );
  return { setHasEdits, discardDialog };
}
