import { SECOND } from '#shared/time/durations';
import { isAcknowledged, isRefused } from './calls';

/** The calls of one operation that is safe to send again under the same id. */
export class Repeatable {
  /** `isPersonal` means that an id is known only for the user who gave it. */
  constructor(workload, operation, { isPersonal = false } = {}) {
    Object.assign(this, { workload, operation, isPersonal });
  }

  /** Each input, with the calls that sent it. */
  answers() {
    const answers = new Map();
    for (const call of this.workload.callsOf(this.operation)) {
      answers.set(call.input, [...(answers.get(call.input) ?? []), call]);
    }
    return [...answers];
  }

  /** The first acknowledged call of each input. */
  acknowledged() {
    return this.answers().flatMap(([, calls]) => calls.find(isAcknowledged) ?? []);
  }

  #unconfirmed() {
    return this.answers().filter(
      ([, calls]) => !calls.some(isAcknowledged) && !calls.every(isRefused),
    );
  }

  #sendAgain(call, [input, [{ user }]]) {
    return (this.isPersonal ? call.as(user) : call)(this.operation, input);
  }

  /** One in four is a double click. */
  place({ call, random }, input) {
    const clicks = random.next() < 0.25 ? [input, input] : [input];
    return Promise.all(clicks.map((each) => call(this.operation, each)));
  }

  /** Sends an earlier input again as it was: an unconfirmed one, or any from a forgotten tab. */
  repeat({ call, random }) {
    const unconfirmed = this.#unconfirmed();
    const isForgotten = unconfirmed.length === 0 || random.next() < 0.5;
    const earlier = isForgotten ? this.answers() : unconfirmed;
    return earlier.length > 0 && this.#sendAgain(call, random.pick(earlier));
  }

  async recover(call) {
    for (const earlier of this.#unconfirmed()) {
      this.workload.portal.clock.advance(6 * SECOND);
      await this.#sendAgain(call, earlier);
    }
  }
}
