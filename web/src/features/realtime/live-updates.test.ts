import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { keepSocketOpen } from './hint-socket';
import { throttleHints } from './hint-throttle';

class FakeSocket {
  static all: FakeSocket[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: string }) => void;
  send = vi.fn();
  close = vi.fn();
  constructor() {
    FakeSocket.all.push(this);
  }
}

beforeEach(() => {
  FakeSocket.all = [];
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', FakeSocket);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('the hint socket', () => {
  const listen = (fetchUrl = async () => 'ws://example.invalid') => {
    const options = {
      fetchUrl: vi.fn(fetchUrl),
      onHint: vi.fn(),
      onReconnect: vi.fn(),
      onOpenChange: vi.fn(),
    };
    return { ...options, stop: keepSocketOpen(options) };
  };

  it('keeps a socket that answers its heartbeat, and replaces one that does not', async () => {
    const { onHint, onReconnect } = listen();
    await vi.advanceTimersByTimeAsync(0);
    const [first] = FakeSocket.all;
    first?.onopen?.();
    await vi.advanceTimersByTimeAsync(60_000);
    expect(first?.send).toHaveBeenCalledOnce();
    first?.onmessage?.({ data: '{"topics":[]}' });
    await vi.advanceTimersByTimeAsync(70_000);
    expect(FakeSocket.all).toHaveLength(1);

    await vi.advanceTimersByTimeAsync(6_000);
    expect(first?.close).toHaveBeenCalledOnce();
    expect(onReconnect).not.toHaveBeenCalled();
    FakeSocket.all[1]?.onopen?.();
    expect(onReconnect).toHaveBeenCalledOnce();
    expect(onHint).not.toHaveBeenCalled();
  });

  it('backs off while the portal is unreachable, and stops when told', async () => {
    const { fetchUrl, stop } = listen(() => Promise.reject(new Error('Offline')));
    await vi.advanceTimersByTimeAsync(120_000);
    const attempts = fetchUrl.mock.calls.length;
    expect(attempts).toBeGreaterThanOrEqual(8);
    expect(attempts).toBeLessThanOrEqual(12);
    stop();
    await vi.advanceTimersByTimeAsync(120_000);
    expect(fetchUrl).toHaveBeenCalledTimes(attempts);
  });
});

describe('the throttle', () => {
  it('passes the first hint at once, and merges the next ones', async () => {
    const refresh = vi.fn(async () => {});
    const hint = throttleHints(refresh, () => false);
    for (const topic of ['lines', 'jobs', 'usage', 'jobs'] as const) void hint([topic]);
    expect(refresh.mock.calls).toEqual([[['lines']]]);
    await vi.advanceTimersByTimeAsync(1000);
    expect(refresh.mock.calls).toEqual([[['lines']], [['jobs', 'usage']]]);
  });

  it('holds hints in a hidden tab until it is shown', () => {
    const refresh = vi.fn(async () => {});
    let isHidden = true;
    const hint = throttleHints(refresh, () => isHidden);
    void hint(['lines']);
    expect(refresh).not.toHaveBeenCalled();
    isHidden = false;
    void hint([]);
    expect(refresh).toHaveBeenCalledWith(['lines']);
  });
});
