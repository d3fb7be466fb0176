// Runs one instance of a function after another, each from a new evaluation of its bundle.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { compileFunction, constants } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { answer, shiftDate } from '../../../infra/local/function-runtime.js';
import { guardZlib } from '../../../infra/local/zlib-guard.js';

const { bundleUrl, zlibGuard } = workerData;
let evaluate;
let handler;
let clockOffset = workerData.clockOffset;

shiftDate(() => clockOffset[0]);
guardZlib(zlibGuard);
const ownGlobals = new Set(Object.keys(globalThis));

// Until a storage is disabled, Node 20 copies its value into every new promise.
const storages = new Set();
const { run } = AsyncLocalStorage.prototype;
AsyncLocalStorage.prototype.run = function (...args) {
  storages.add(this);
  return run.apply(this, args);
};

function compile(script) {
  evaluate = compileFunction(`'use strict';${script}`, ['module', 'require'], {
    filename: fileURLToPath(bundleUrl),
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
}

function begin(instance) {
  clockOffset = instance.clockOffset;
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, instance.environment);
  const module = { url: bundleUrl };
  evaluate(module, createRequire(bundleUrl));
  handler = module.exports.handler;
}

/** Answers false if the instance left a timer or a call behind, which would run in the next. */
async function vacate(reply) {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((flushed) => stream.write('', flushed));
  }
  handler = undefined;
  for (const storage of storages) storage.disable();
  storages.clear();
  const added = Object.keys(globalThis).filter((name) => !ownGlobals.has(name));
  for (const name of added) Reflect.deleteProperty(globalThis, name);
  reply.postMessage(process.getActiveResourcesInfo().every((kind) => kind === 'MessagePort'));
}

parentPort.on('message', ({ script, instance, invocation, vacated }) => {
  if (script) compile(script);
  if (instance) begin(instance);
  if (invocation) void answer(handler, invocation);
  if (vacated) void vacate(vacated);
});
