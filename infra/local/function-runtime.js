// What a function's worker thread has in place of Lambda's runtime.
import { parentPort } from 'node:worker_threads';

/** Moves `Date` by what `offsetMs` returns. */
export function shiftDate(offsetMs) {
  const RealDate = Date;
  const now = () => RealDate.now() + offsetMs();
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, name) => (name === 'now' ? now : Reflect.get(target, name)),
  });
}

export async function answer(handler, { requestId, functionName, event, timeoutMs }) {
  const startedAt = performance.now();
  const context = {
    awsRequestId: requestId,
    functionName,
    getRemainingTimeInMillis: () => Math.floor(timeoutMs - (performance.now() - startedAt)),
  };
  try {
    const result = JSON.stringify((await handler(event, context)) ?? null);
    parentPort.postMessage({ requestId, result });
  } catch (error) {
    const failure = { name: error?.name ?? 'Error', message: error?.message ?? String(error) };
    parentPort.postMessage({ requestId, failure });
  }
}
