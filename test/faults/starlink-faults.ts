/** The calls whose faults matter most. A `change` can take a site offline. */
const KINDS = Object.entries({
  read: /^POST \/telemetry\/stream$/,
  purchase: /^POST \/service-lines$|\/(top-up|product|recurring)$/,
  change: /^DELETE |^POST \/service-lines\/.+\/user-terminals$|^PUT \/routers/,
});

export const EFFECTS = {
  starlink429: { status: 429 },
  starlink500: { status: 500 },
  starlink503: { status: 503 },
  starlinkRequestLost: 'request-lost',
  starlinkReplyLost: 'reply-lost',
  starlinkTimeOut: 'reply-hangs',
};

/** Makes Starlink's calls fail at random, most often those of the `KINDS`. */
export class StarlinkFaults {
  /** Replies of the stream that were cut off, each of which loses a read. */
  lostReads = 0;
  #ambushes = new Map();

  constructor(faults, random, note) {
    Object.assign(this, { faults, random, note });
    faults.take = (method, path) => this.#effectOn(method, path);
  }

  /** Calls `strike` when Starlink next takes a call of this kind, whose reply never comes. */
  ambush(kind, strike) {
    this.#ambushes.set(kind, strike);
  }

  callOffAmbushes() {
    this.#ambushes.clear();
  }

  stop() {
    delete this.faults.take;
  }

  #effectOn(method, path) {
    const [kind] = KINDS.find(([, pattern]) => pattern.test(`${method} ${path}`)) ?? [];
    const strike = this.#ambushes.get(kind);
    if (strike) {
      this.#ambushes.delete(kind);
      setImmediate(strike);
      return 'reply-hangs';
    }
    if (this.random.next() >= (kind ? 0.35 : 0.06)) return undefined;
    const [name, drawn] = this.random.pick(Object.entries(EFFECTS));
    // These two have time-outs of their own, too long to wait for.
    const mustNotHang = kind === 'read' || path === '/token';
    const effect = drawn === 'reply-hangs' && mustNotHang ? 'reply-lost' : drawn;
    if (kind === 'read' && effect === 'reply-lost') this.lostReads++;
    this.note(effect === drawn ? name : 'starlinkReplyLost');
    return effect;
  }
}
