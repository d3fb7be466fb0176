interface LeaveGuard {
  /** Hears of Back and Forward before the router does. */
  onHistoryMove(event: PopStateEvent): void;
  ask(go: () => void): void;
}

let current: LeaveGuard | null = null;

/** Call before the router starts: only an earlier listener can keep Back or Forward from it. */
export function listenToHistory(): void {
  window.addEventListener('popstate', (event) => current?.onHistoryMove(event));
}

/** For a page with unsaved edits, until the returned function is called. */
export function guardLeaving(guard: LeaveGuard): () => void {
  current = guard;
  return () => {
    current = null;
  };
}

/** Runs `go`, which leaves the page, once the user has agreed to drop any unsaved edits. */
export function leavePage(go: () => void): void {
  if (current) current.ask(go);
  else go();
}
