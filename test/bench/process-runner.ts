import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';

/** Takes the place of the local host's runner, whose threads share one process's counters. */
export class ProcessRunner {
  peakMb = 0;
  pending = new Map();

  /** `count(name, amount)` is told of each invocation, its CPU time and what it logs. */
  constructor(spec, memoryMb, count) {
    Object.assign(this, { spec, memoryMb, count });
  }

  get isBusy() {
    return this.pending.size > 0;
  }

  syncClock() {
    this.child?.send({ clockOffset: this.spec.clockOffset[0] });
  }

  invoke(event) {
    const { name: functionName, timeoutMs, clockOffset } = this.spec;
    const requestId = randomUUID();
    this.child ??= this.start();
    this.child.send({ requestId, functionName, event, timeoutMs, clockOffset: clockOffset[0] });
    this.count(`invocations:${functionName}`);
    return new Promise((resolve, reject) => this.pending.set(requestId, { resolve, reject }));
  }

  kill() {
    this.child?.removeAllListeners('exit').kill();
    this.child = undefined;
  }

  start() {
    const { name, bundleUrl, clockOffset, environment, log } = this.spec;
    const child = fork(
      new URL('./function-process.js', import.meta.url),
      [bundleUrl, String(clockOffset[0])],
      {
        env: environment,
        // Lambda sets both limits. Without them, V8 sizes its heap for the whole machine.
        execArgv: [
          '--no-warnings',
          `--max-semi-space-size=${Math.floor(0.05 * this.memoryMb)}`,
          `--max-old-space-size=${Math.floor(0.9 * this.memoryMb)}`,
        ],
        silent: true,
      },
    );
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', log);
    child.on('message', ({ requestId, result = null, failure, cpuMs, peakMb }) => {
      const { resolve, reject } = this.pending.get(requestId);
      this.pending.delete(requestId);
      this.count(`cpuMs:${name}`, cpuMs);
      this.peakMb = Math.max(this.peakMb, peakMb);
      if (failure) reject(new Error(failure));
      else resolve(result);
    });
    child.on('exit', (code, signal) => {
      const message = `${name} ended (${signal ?? code}), perhaps out of its ${this.memoryMb} MB`;
      log(JSON.stringify({ level: 'ERROR', message }));
      this.child = undefined;
      for (const { reject } of this.pending.values()) reject(new Error(message));
      this.pending.clear();
    });
    return child;
  }
}
