// Node 20 aborts the whole process if a worker is terminated inside a synchronous zlib call. So a
// worker and whoever ends it share one flag, and the end waits for such a call to return.
import { syncBuiltinESMExports } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';

const [FREE, IN_ZLIB, ENDING] = [0, 1, 2];

export function newZlibGuard() {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** Runs in the worker, before its bundle is loaded. */
export function guardZlib(guard) {
  for (const name of Object.keys(zlib).filter((each) => each.endsWith('Sync'))) {
    const original = zlib[name];
    zlib[name] = (...args) => {
      while (Atomics.compareExchange(guard, 0, FREE, IN_ZLIB) !== FREE)
        Atomics.wait(guard, 0, ENDING);
      try {
        return original(...args);
      } finally {
        Atomics.store(guard, 0, FREE);
      }
    };
  }
  syncBuiltinESMExports();
}

/** Resolves once the worker is outside zlib and cannot enter it again, or has died inside it. */
export async function shutOutOfZlib(guard) {
  for (let tries = 0; tries < 5000; tries++) {
    if (Atomics.compareExchange(guard, 0, FREE, ENDING) !== IN_ZLIB) return;
    await sleep(1);
  }
}
