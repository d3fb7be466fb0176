import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { MessageChannel } from 'node:worker_threads';
import { LAMBDAS_DIR } from '../../../infra/build/paths';
import { FunctionThread } from '../../../infra/local/function-thread';
import { scriptOf } from './bundle-script';

const WORKER = new URL('./kept-worker.js', import.meta.url);

/** By bundle. */
const idleThreads = new Map();

/**
 * A thread that outlives its function's instance, so that the next finds the code compiled. Each
 * instance evaluates the whole bundle again, and so starts with fresh module state.
 */
class KeptThread extends FunctionThread {
  /** Requests that the thread has not answered. */
  running = 0;

  constructor(spec) {
    super(spec, WORKER);
    this.worker.on('message', () => this.running--);
    this.exited = once(this.worker, 'exit').catch(() => null);
    this.worker.postMessage({ script: scriptOf(spec.bundleUrl) });
  }

  begin(spec) {
    this.spec = spec;
    const { environment, clockOffset } = spec;
    this.worker.postMessage({ instance: { environment, clockOffset } });
  }

  send(invocation) {
    this.running++;
    this.worker.postMessage({ invocation });
  }

  /** A thread with any work left is terminated, as every thread is outside the tests. */
  async end() {
    const { bundleUrl } = this.spec;
    const isEmpty = this.running === 0 && (await this.vacate());
    if (isEmpty && !idleThreads.has(bundleUrl)) idleThreads.set(bundleUrl, this);
    else await super.end();
  }

  async vacate() {
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage({ vacated: port2 }, [port2]);
    const [isEmpty] = await Promise.race([once(port1, 'message'), this.exited.then(() => [false])]);
    port1.close();
    return isEmpty;
  }
}

export function keptThreadFor(spec) {
  const { bundleUrl } = spec;
  if (!fileURLToPath(bundleUrl).startsWith(LAMBDAS_DIR)) return new FunctionThread(spec);
  const thread = idleThreads.get(bundleUrl) ?? new KeptThread(spec);
  idleThreads.delete(bundleUrl);
  thread.begin(spec);
  return thread;
}
