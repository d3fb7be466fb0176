/** Lets plain calls overlap, and gives a transaction the database to itself. First come, first served. */
export class Turns {
  private exclusiveEnded: Promise<unknown> = Promise.resolve();
  private readonly sharing = new Set<Promise<unknown>>();

  shared<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.exclusiveEnded.then(work);
    const ended: Promise<unknown> = result.catch(() => null).then(() => this.sharing.delete(ended));
    this.sharing.add(ended);
    return result;
  }

  exclusive<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.all([this.exclusiveEnded, ...this.sharing]).then(work);
    this.exclusiveEnded = result.catch(() => null);
    return result;
  }
}
