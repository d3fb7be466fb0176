import { setTimeout as sleep } from 'node:timers/promises';

/** Doubling delays with jitter, so that callers who collided do not collide again. */
export function backoffMs(attempt: number, baseMs: number, maxMs: number): number {
  return Math.min(maxMs, baseMs * 2 ** attempt) * (0.5 + Math.random() / 2);
}

export async function retrying<Result>(
  shouldRetry: (error: unknown) => boolean,
  work: () => Promise<Result>,
  attempts = 10,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt + 1 >= attempts || !shouldRetry(error)) throw error;
      await sleep(backoffMs(attempt, 10, 1000));
    }
  }
}
