import { hintSchema } from '#shared/realtime/contracts';
import type { Topic } from '#shared/realtime/topics';
import { MINUTE, SECOND } from '#shared/time/durations';

/** Well under API Gateway's idle limit of 10 minutes, and under most NAT time-outs. */
const HEARTBEAT_MS = MINUTE;
const ANSWER_WAIT_MS = 15 * SECOND;
const MAX_RETRY_MS = 30 * SECOND;

interface HintSocketOptions {
  /** A new address for each attempt, as one opens only once. */
  fetchUrl(): Promise<string>;
  onHint(topics: Topic[]): void;
  /** The socket is open after a time without one, in which hints may have been missed. */
  onReconnect(): void;
  onOpenChange(isOpen: boolean): void;
}

function topicsIn(message: unknown): Topic[] {
  try {
    return hintSchema.parse(JSON.parse(String(message))).topics;
  } catch {
    // API Gateway's own notices, such as throttling, come down the same socket.
    return [];
  }
}

/** Keeps a socket open until the returned function is called. */
export function keepSocketOpen(options: HintSocketOptions): () => void {
  const { fetchUrl, onHint, onReconnect, onOpenChange } = options;
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let hasGap = false;
  let isStopped = false;

  const after = (ms: number, next: () => unknown) => {
    clearTimeout(timer);
    timer = setTimeout(next, ms);
  };

  const drop = () => {
    if (!socket) return;
    // A dead link can take minutes to report its close, so nothing waits for that.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
    onOpenChange(false);
  };

  const retry = () => {
    drop();
    hasGap = true;
    const ceiling = Math.min(MAX_RETRY_MS, SECOND * 2 ** failures++);
    if (!isStopped) after(ceiling * (0.5 + Math.random() / 2), connect);
  };

  const beat = () => {
    socket?.send('{}');
    after(ANSWER_WAIT_MS, retry);
  };

  async function connect() {
    try {
      const url = await fetchUrl();
      if (isStopped) return;
      socket = new WebSocket(url);
    } catch {
      return retry();
    }
    after(ANSWER_WAIT_MS, retry);
    socket.onclose = retry;
    socket.onopen = () => {
      after(HEARTBEAT_MS, beat);
      onOpenChange(true);
      if (hasGap) onReconnect();
    };
    socket.onmessage = ({ data }) => {
      // Not on opening: a socket that opens and drops at once must still back off.
      failures = 0;
      after(HEARTBEAT_MS, beat);
      const topics = topicsIn(data);
      if (topics.length > 0) onHint(topics);
    };
  }

  void connect();
  return () => {
    isStopped = true;
    clearTimeout(timer);
    drop();
  };
}
