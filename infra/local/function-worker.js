// Runs one function's bundle in a worker thread. Plain JavaScript, so it needs no loader.
import { parentPort, workerData } from 'node:worker_threads';
import { answer, shiftDate } from './function-runtime.js';
import { guardZlib } from './zlib-guard.js';

const { bundleUrl, clockOffset, zlibGuard } = workerData;

shiftDate(() => clockOffset[0]);
guardZlib(zlibGuard);
const { handler } = await import(bundleUrl);

parentPort.on('message', (invocation) => answer(handler, invocation));
