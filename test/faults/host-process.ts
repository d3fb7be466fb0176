import { fork } from 'node:child_process';
import { once } from 'node:events';
import { errorBodySchema } from '#shared/api/errors';
import { toHttpRequest } from '#shared/api/operation';

/** One life of a host process. Commands that its death cuts short resolve to null. */
class Life {
  #waiting = new Map();
  #lastId = 0;

  constructor(note) {
    this.child = fork(new URL('./host-child.ts', import.meta.url), {
      execArgv: ['--import', 'tsx'],
    });
    this.child.on('message', ({ id, result, fault, principal }) => {
      if (fault) note(fault, principal);
      else this.#waiting.get(id)(result);
    });
    this.ended = once(this.child, 'exit').then(([, signal]) => {
      if (!this.child.killed) throw new Error(`The host ended by itself (${signal ?? 'a crash'})`);
      return null;
    });
  }

  ask(command, input = undefined) {
    const id = ++this.#lastId;
    const answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.child.send({ id, command, input }, () => undefined);
    return Promise.race([answer, this.ended]);
  }

  kill() {
    this.child.kill('SIGKILL');
    return this.ended;
  }
}

/** A portal's data folder, served by a process that injects AWS faults and can be killed. */
export class HostProcess {
  #life;

  constructor(portal, environment, random, note) {
    const { dataDir, clock } = portal;
    this.clock = clock;
    this.launch = async () => {
      const life = new Life(note);
      const seed = random.int(0, 2 ** 31);
      const options = { dataDir, environment, seed, clockOffset: clock.offset[0] };
      life.origin = await life.ask('start', options);
      return life;
    };
    this.#life = this.launch();
  }

  async ask(command, input = undefined) {
    return (await this.#life).ask(command, input);
  }

  advanceClock(ms) {
    this.clock.advance(ms);
    return this.ask('setClock', this.clock.offset[0]);
  }

  /** `kill -9`, then a new process on the same folder. Callers wait for it meanwhile. */
  killAndRestart() {
    this.#life = this.#life.then((life) => life.kill()).then(this.launch);
    return this.#life;
  }

  async kill() {
    await (await this.#life).kill();
  }

  /** Resolves to the status and body. The status is 0 where no answer came. A key has a `secret`. */
  async call(user, operation, input) {
    const life = await this.#life;
    const token = user.secret ?? (await life.ask('token', user.email));
    if (!token || life.child.killed) return this.call(user, operation, input);
    const { path, body } = toHttpRequest(operation, input);
    const request = {
      method: operation.method,
      headers: { authorization: `Bearer ${token}` },
      body,
    };
    try {
      const response = await fetch(life.origin + path, request);
      const reply = await response.json();
      const error = errorBodySchema.safeParse(reply).data?.error;
      return { status: response.status, reply, error };
    } catch {
      return { status: 0 };
    }
  }
}
