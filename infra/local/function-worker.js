// Runs one function's bundle in a worker thread. Plain JavaScript, so it needs no loader.
import { parentPort, workerData } from 'node:worker_threads';
import { guardZlib } from './zlib-guard.js';

const { bundleUrl, clockOffset, zlibGuard } = workerData;

const RealDate = Date;
const now = () => RealDate.now() + clockOffset[0];
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, name) => (name === 'now' ? now : Reflect.get(target, name)),
});

guardZlib(zlibGuard);
const { handler } = await import(bundleUrl);

parentPort.on('message', async ({ requestId, functionName, event, timeoutMs }) => {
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
});
