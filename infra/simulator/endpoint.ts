import type { Faults } from './faults';
import type { SimCredential } from './records';
import type { Collection, Store } from './store';

export interface SimRequest {
  store: Store;
  faults: Faults;
  now(): number;
  credential: SimCredential;
  accountNumber: string;
  /** The values of the path's `{}` parts, in order. */
  params: string[];
  query: URLSearchParams;
  body: unknown;
  /** Aborts when the caller hangs up. */
  signal: AbortSignal;
}

export interface SimReply {
  status: number;
  body?: unknown;
  /** Changes the body's JSON as it is sent. */
  rewrite?(json: string): string;
  headers?: Record<string, string>;
}

/** `'GET /service-lines/{}'` to its handler. A zod error in a handler answers 400. */
export type Endpoints = Record<string, (request: SimRequest) => SimReply | Promise<SimReply>>;

const EMPTY_ENVELOPE = { errors: [], warnings: [], information: [], isValid: true };

/** Commands pass no content. */
export function ok(content?: unknown, status = 200): SimReply {
  return { status, body: { ...EMPTY_ENVELOPE, content } };
}

/** Starlink publishes no error messages, so all of the simulator's are invented. */
export function refusal(errorMessage: string): SimReply {
  const errors = [{ memberNames: [], errorMessage }];
  return { status: 422, body: { ...EMPTY_ENVELOPE, isValid: false, errors } };
}

/** Ends a handler early with this reply. */
export class Rejection extends Error {
  constructor(readonly reply: SimReply) {
    super(`Answered ${reply.status}`);
  }
}

/** An unknown id is a 422, and another account's a 403. */
export function ownRecord<Row extends { accountNumber: string | null }>(
  request: SimRequest,
  collection: (store: Store) => Collection<Row>,
  id = request.params[0] ?? '',
): Row {
  const row = collection(request.store).get(id);
  if (!row) throw new Rejection(refusal('not_found'));
  if (row.accountNumber !== request.accountNumber) throw new Rejection({ status: 403 });
  return row;
}

export function ownRecords<Row extends { accountNumber: string | null }>(
  request: SimRequest,
  collection: (store: Store) => Collection<Row>,
): Row[] {
  return collection(request.store)
    .all()
    .filter((row) => row.accountNumber === request.accountNumber);
}

export function page<Row>(
  { query, faults }: SimRequest,
  rows: Row[],
  present: (row: Row) => object,
  limit = 100,
): SimReply {
  const pageIndex = Number(query.get('page') ?? 0);
  if (!Number.isInteger(pageIndex) || pageIndex < 0) return { status: 400 };
  let shown = rows.slice(pageIndex * limit, (pageIndex + 1) * limit);
  if (faults.listings === 'gaps') shown = shown.filter((_, position) => position % 3 !== 0);
  if (faults.listings === 'repeats') shown = [...shown, ...rows.slice(0, 5)];
  const extra = faults.unknownFields ? { addedLater: { nested: [1] } } : {};
  return ok({
    pageIndex,
    limit,
    isLastPage: (pageIndex + 1) * limit >= rows.length,
    totalCount: rows.length,
    results: shown.map((row) => ({ ...present(row), ...extra })),
  });
}
