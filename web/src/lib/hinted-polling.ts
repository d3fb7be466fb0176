const SLOWDOWN = 4;

let socketOpenedAt: number | null = null;

export function noteSocket(isOpen: boolean): void {
  socketOpenedAt = isOpen ? performance.now() : null;
}

/**
 * The polling interval of a read whose changes are hinted at. It slows down once the socket has been
 * open for a whole interval, in which a poll has fetched any change from before it opened.
 */
export function unlessHinted(ms: number): () => number {
  return () => {
    const isCovered = socketOpenedAt !== null && performance.now() - socketOpenedAt > ms;
    return isCovered ? SLOWDOWN * ms : ms;
  };
}
