import type { Recipient } from '#shared/notices/contracts';
import type { Notice } from '#shared/notices/notice';
import { describeAlert } from '#shared/telemetry/alerts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import {
  cycleVisibleFrom,
  describeUse,
  forecastEnd,
  type LineFacts,
} from '../attention/line-facts';
import { heldSince } from '../lines/line-access';
import type { Fleet } from '../lines/read-model';
import { summaryOf } from '../requests/describe-request';
import type { StoredRequest } from '../requests/request';
import type { Told } from './ledger-store';

const THRESHOLDS = [100, 90, 80];
const REQUEST_NEWS_FOR = 7 * DAY;

/** The state of things at one check, the same for every recipient. */
export interface Situation {
  now: number;
  fleet: Fleet;
  /** How far each account's telemetry has been read. An account that is behind is absent. */
  readThrough: Map<string, number>;
  muted: Set<string>;
  failedRequests: StoredRequest[];
}

const utc = (time: string) => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;

/** Sets how things are against what a recipient was told. There are no events to be replayed. */
class Comparison {
  readonly notices: Notice[] = [];
  readonly told: Told;

  constructor(
    private readonly recipient: Recipient,
    before: Told,
    private readonly situation: Situation,
  ) {
    const isHeld = ([number]: [string, number]) => {
      const line = situation.fleet.linesByNumber.get(number);
      return line?.active && (recipient.clientId === null || line.clientId === recipient.clientId);
    };
    this.told = {
      down: new Map([...before.down].filter(isHeld)),
      marks: new Map([...before.marks].filter(([, mark]) => mark.keepUntil > situation.now)),
    };
  }

  private tell(
    serviceLineNumber: string | null,
    fields: Partial<Notice> & Pick<Notice, 'kind' | 'text'>,
  ): void {
    if (!this.recipient.kinds.includes(fields.kind)) return;
    const { linesByNumber, clients } = this.situation.fleet;
    const { nickname = null, clientId = null } = linesByNumber.get(serviceLineNumber ?? '') ?? {};
    const clientName = clients.get(clientId ?? '')?.name ?? null;
    this.notices.push({ serviceLineNumber, nickname, clientId, clientName, ...fields });
  }

  /** Marks it as told, unless it is not wanted or this level was reached before. */
  private isNews(kind: Notice['kind'], name: string, keepUntil: number, level = 1): boolean {
    const key = `${kind} ${name}`;
    if (!this.recipient.kinds.includes(kind)) return false;
    if ((this.told.marks.get(key)?.level ?? 0) >= level) return false;
    this.told.marks.set(key, { level, keepUntil });
    return true;
  }

  private compareStatus({ line, verdict, outage }: LineFacts, from: number, readThrough: number) {
    const number = line.serviceLineNumber;
    const toldSince = this.told.down.get(number);
    if (toldSince !== undefined) {
      if (verdict.status !== 'online') return;
      this.told.down.delete(number);
      const since = toIso(Math.max(toldSince, from));
      const text = `Back online. It had been down since ${utc(since)}.`;
      return this.tell(number, { kind: 'recovered', since, text });
    }
    if (!outage) return;
    const start = Math.max(outage.start, from);
    if (readThrough - start < this.recipient.offlineMinutes * MINUTE) return;
    this.told.down.set(number, start);
    const since = toIso(start);
    const cause = (outage.start >= from && outage.cause) || undefined;
    const state = verdict.status === 'no_service' ? 'No service' : 'Offline';
    const likely = cause ? ` Likely cause: ${describeAlert(cause).title}.` : '';
    const text = `${state} since ${utc(since)}.${likely}`;
    this.tell(number, { kind: 'offline', since, cause, text });
  }

  private compareUsage(facts: LineFacts, from: number): void {
    const cycle = cycleVisibleFrom(facts, from);
    if (!cycle?.allowanceGb) return;
    const threshold = THRESHOLDS.find((each) => (cycle.usedPercent ?? 0) >= each);
    const runsOutAt = forecastEnd(cycle, this.situation.now);
    if (!threshold && !runsOutAt) return;

    const number = facts.line.serviceLineNumber;
    const { startDate: since, endDate: until, priorityGb: usedGb, allowanceGb } = cycle;
    const figures = { since, until, usedGb, allowanceGb };
    // A top-up starts the count again: running out a second time is news too.
    const name = `${number} ${since} ${cycle.topUpGb}`;
    const ending = `The cycle ends on ${until.slice(0, 10)}.`;
    if (threshold && this.isNews('allowance', name, Date.parse(until), threshold)) {
      const text = `${describeUse(cycle)}. ${ending}`;
      this.tell(number, { kind: 'allowance', ...figures, threshold, text });
    }
    if (runsOutAt && this.isNews('forecast', name, Date.parse(until))) {
      const text = `${describeUse(cycle)}. At this rate it runs out on ${runsOutAt.slice(0, 10)}. ${ending}`;
      this.tell(number, { kind: 'forecast', ...figures, runsOutAt, text });
    }
  }

  compareLine(facts: LineFacts): void {
    const { line } = facts;
    const readThrough = this.situation.readThrough.get(line.accountNumber);
    if (readThrough === undefined || this.situation.muted.has(line.serviceLineNumber)) return;
    const from = this.recipient.clientId === null ? 0 : heldSince(line);
    this.compareStatus(facts, from, readThrough);
    this.compareUsage(facts, from);
  }

  compareRequest(request: StoredRequest): void {
    const { requestId, reference, run, endedAt, createdAt } = request;
    const since = endedAt ?? createdAt;
    const keepUntil = Date.parse(since) + REQUEST_NEWS_FOR;
    const { serviceLineNumber, error, type } = summaryOf(request);
    if (keepUntil <= this.situation.now || this.situation.muted.has(serviceLineNumber ?? ''))
      return;
    if (!this.isNews('request_failed', `${reference} ${run}`, keepUntil)) return;
    const text = `The ${type.replace('_', ' ')} failed. ${error ?? ''}`.trim();
    this.tell(serviceLineNumber, { kind: 'request_failed', requestId, since, text });
  }
}

/** What a recipient should be told of `lines`, which must be its own, and what it will then know. */
export function dueNotices(
  recipient: Recipient,
  before: Told,
  lines: LineFacts[],
  situation: Situation,
): { notices: Notice[]; told: Told } {
  const comparison = new Comparison(recipient, before, situation);
  for (const facts of lines) comparison.compareLine(facts);
  if (recipient.clientId === null) {
    for (const request of situation.failedRequests) comparison.compareRequest(request);
  }
  return comparison;
}
