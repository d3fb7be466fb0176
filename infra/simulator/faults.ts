/** What goes wrong with the calls that match. */
export interface Fault {
  method?: string;
  /** Matched against the path below `/api/public/v2`, or `/token`. */
  path?: RegExp;
  /** How many calls it affects. Without this, all until it is removed. */
  times?: number;
  effect:
    | { status: number; retryAfterSeconds?: number }
    /** A 422 with this reason. */
    | { refusal: string }
    /** The call takes effect, but the connection is cut, or hangs, in place of the reply. */
    | 'reply-lost'
    | 'reply-hangs'
    /** The connection is cut before the call takes effect. */
    | 'request-lost';
}

/** The switches. All are off at first. */
export class Faults {
  private readonly pending = new Set<Fault>();

  /** `gaps` drops every third record of a listing; `repeats` sends some twice. */
  listings: 'whole' | 'gaps' | 'repeats' = 'whole';
  /** Shuffled columns, nulls, an unknown column and device type, and the other alert column name. */
  oddStream = false;
  /** The stream holds its rows back, as during Starlink's maintenance. */
  streamStalled = false;
  /** Fields that a later version of the API might add. */
  unknownFields = false;

  /** Returns a function that removes the fault. */
  add(fault: Fault): () => void {
    const own = { ...fault };
    this.pending.add(own);
    return () => void this.pending.delete(own);
  }

  clear(): void {
    this.pending.clear();
    Object.assign(this, new Faults());
  }

  take(method: string, path: string): Fault['effect'] | undefined {
    for (const fault of this.pending) {
      if ((fault.method ?? method) !== method || fault.path?.test(path) === false) continue;
      if (fault.times !== undefined && --fault.times <= 0) this.pending.delete(fault);
      return fault.effect;
    }
    return undefined;
  }
}
