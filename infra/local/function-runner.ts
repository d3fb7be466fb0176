import { randomUUID } from 'node:crypto';
import { FunctionThread, type Outcome, type ThreadSpec } from './function-thread';

interface FunctionSpec extends Omit<ThreadSpec, 'onOutcome' | 'onCrash'> {
  name: string;
  timeoutMs: number;
}

/** One function, in a worker thread that starts on first use and takes overlapping calls. */
export class FunctionRunner {
  private thread: FunctionThread | undefined;
  private readonly pending = new Map<string, (outcome: Omit<Outcome, 'requestId'>) => void>();

  constructor(
    readonly spec: FunctionSpec,
    private readonly threadFor = (spec: ThreadSpec) => new FunctionThread(spec),
  ) {}

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Rejects with the name and message of the error that the handler threw. */
  invoke(event: unknown): Promise<unknown> {
    const { name: functionName, timeoutMs } = this.spec;
    const requestId = randomUUID();
    this.thread ??= this.startThread();
    this.thread.send({ requestId, functionName, event, timeoutMs });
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
    const { thread } = this;
    this.thread = undefined;
    const interrupted = [...this.pending.values()];
    await thread?.end();
    const failure = { name, message: `${this.spec.name} was stopped (${name})` };
    for (const settle of interrupted) settle({ failure });
  }

  private startThread(): FunctionThread {
    const { name, log } = this.spec;
    const thread = this.threadFor({
      ...this.spec,
      onOutcome: (outcome) => this.pending.get(outcome.requestId)?.(outcome),
      onCrash: (error) => {
        log(JSON.stringify({ level: 'ERROR', message: `${name} crashed: ${error.stack}` }));
        if (this.thread === thread) void this.kill();
      },
    });
    return thread;
  }
}
