import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import { newZlibGuard, shutOutOfZlib } from './zlib-guard.js';

interface FunctionSpec {
  name: string;
  bundleUrl: string;
  timeoutMs: number;
  environment: Record<string, string>;
  clockOffset: Float64Array;
  log(line: string): void;
}

interface Outcome {
  requestId: string;
  result?: string;
  failure?: { name: string; message: string };
}

/** One function, in a worker thread that starts on first use and takes overlapping calls. */
export class FunctionRunner {
  private worker: Worker | undefined;
  private zlibGuard = newZlibGuard();
  private readonly pending = new Map<string, (outcome: Omit<Outcome, 'requestId'>) => void>();

  constructor(readonly spec: FunctionSpec) {}

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Rejects with the name and message of the error that the handler threw. */
  invoke(event: unknown): Promise<unknown> {
    const { name: functionName, timeoutMs } = this.spec;
    const requestId = randomUUID();
    this.worker ??= this.startWorker();
    this.worker.postMessage({ requestId, functionName, event, timeoutMs });
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => void this.kill('Sandbox.Timedout'), timeoutMs);
      this.pending.set(requestId, ({ result, failure }) => {
        clearTimeout(timer);
        this.pending.delete(requestId);
        if (failure) reject(Object.assign(new Error(failure.message), { name: failure.name }));
        else resolve(JSON.parse(result ?? 'null'));
      });
    });
  }

  /** Ends the worker wherever it is, as Lambda may. The next call starts cold. */
  async kill(name = 'Runtime.ExitError'): Promise<void> {
    const { worker, zlibGuard } = this;
    this.worker = undefined;
    const interrupted = [...this.pending.values()];
    await shutOutOfZlib(zlibGuard);
    await worker?.terminate();
    const failure = { name, message: `${this.spec.name} was stopped (${name})` };
    for (const settle of interrupted) settle({ failure });
  }

  private startWorker(): Worker {
    const { bundleUrl, clockOffset, environment, log } = this.spec;
    this.zlibGuard = newZlibGuard();
    const worker = new Worker(new URL('./function-worker.js', import.meta.url), {
      workerData: { bundleUrl, clockOffset, zlibGuard: this.zlibGuard },
      env: environment,
      execArgv: ['--no-warnings'],
      stdout: true,
      stderr: true,
    });
    for (const input of [worker.stdout, worker.stderr]) createInterface({ input }).on('line', log);
    worker.on('message', (outcome: Outcome) => this.pending.get(outcome.requestId)?.(outcome));
    worker.on('error', (error) => {
      log(JSON.stringify({ level: 'ERROR', message: `${this.spec.name} crashed: ${error.stack}` }));
      if (this.worker === worker) void this.kill();
    });
    return worker;
  }
}
