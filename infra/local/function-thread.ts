import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import { newZlibGuard, shutOutOfZlib } from './zlib-guard.js';

export interface Invocation {
  requestId: string;
  functionName: string;
  event: unknown;
  timeoutMs: number;
}

export interface Outcome {
  requestId: string;
  result?: string;
  failure?: { name: string; message: string };
}

/** What a thread runs, and where it reports. */
export interface ThreadSpec {
  bundleUrl: string;
  environment: Record<string, string>;
  clockOffset: Float64Array;
  log(line: string): void;
  onOutcome(outcome: Outcome): void;
  onCrash(error: Error): void;
}

/** One instance of a function, from its cold start to its end. */
export class FunctionThread {
  protected readonly worker: Worker;
  private readonly zlibGuard = newZlibGuard();

  constructor(
    protected spec: ThreadSpec,
    script = new URL('./function-worker.js', import.meta.url),
  ) {
    const { bundleUrl, clockOffset, environment } = spec;
    this.worker = new Worker(script, {
      workerData: { bundleUrl, clockOffset, zlibGuard: this.zlibGuard },
      env: environment,
      execArgv: ['--no-warnings'],
      stdout: true,
      stderr: true,
    });
    for (const input of [this.worker.stdout, this.worker.stderr]) {
      createInterface({ input }).on('line', (line) => this.spec.log(line));
    }
    this.worker.on('message', (outcome: Outcome) => this.spec.onOutcome(outcome));
    this.worker.on('error', (error) => this.spec.onCrash(error));
  }

  send(invocation: Invocation): void {
    this.worker.postMessage(invocation);
  }

  async end(): Promise<void> {
    await shutOutOfZlib(this.zlibGuard);
    await this.worker.terminate();
  }
}
