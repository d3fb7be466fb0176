import type { Recipient } from '#shared/notices/contracts';
import { formatOf, type Notice } from '#shared/notices/notice';
import { MINUTE, toIso } from '#shared/time/durations';
import type {
  About,
  Ending,
  Found,
  News,
  NoticeWording,
  Occurrence,
  Standing,
} from '../conditions/condition';
import { namesOf } from '../conditions/names';
import type { Fleet } from '../lines/read-model';
import { toldOf } from './end-times';
import type { Told } from './told-store';

/** The state of things at one check, the same for every recipient. */
export interface Situation {
  now: number;
  fleet: Fleet;
  muted: Set<string>;
  /** As `findEndTimes` gives them. */
  endTimes?: Map<string, number>;
}

function isProgram(recipient: Recipient): boolean {
  return recipient.channel === 'webhook' && formatOf(recipient) === 'json';
}

/** Sets how things are against what a recipient was told. There are no events to be replayed. */
class Comparison {
  readonly notices: Notice[] = [];
  readonly told: Told;

  constructor(
    private readonly recipient: Recipient,
    private readonly before: Told,
    private readonly situation: Situation,
  ) {
    const marks = [...before.marks].filter(([, mark]) => mark.keepUntil > situation.now);
    this.told = { lasting: new Map(), marks: new Map(marks) };
  }

  private wants({ choice }: NoticeWording): boolean {
    return choice === null || this.recipient.kinds.includes(choice);
  }

  private isMuted({ serviceLineNumber, lineNumbers }: About): boolean {
    const { muted } = this.situation;
    if (lineNumbers?.length) return lineNumbers.every((each) => muted.has(each));
    return muted.has(serviceLineNumber ?? '');
  }

  private tell(wording: NoticeWording, about: About, { text, details }: News): void {
    if (!this.wants(wording)) return;
    const { subject, serviceLineNumber } = about;
    const isNamedByOtherFields = subject.type === 'line' || subject.type === 'request';
    this.notices.push({
      kind: wording.kind,
      serviceLineNumber,
      ...namesOf(about, this.situation.fleet),
      ...(!isNamedByOtherFields && { subject }),
      ...details,
      text,
    });
  }

  /** Marks it as told, unless it is stale, is not wanted or this level was reached before. */
  private markOnce(
    wording: NoticeWording,
    { key, level = 1, keepUntil }: NonNullable<News['once']>,
  ) {
    const name = `${wording.kind} ${key}`;
    if (keepUntil <= this.situation.now || !this.wants(wording)) return false;
    if ((this.told.marks.get(name)?.level ?? 0) >= level) return false;
    this.told.marks.set(name, { level, keepUntil });
    return true;
  }

  /** Marked even if unwanted, as a recipient may want only to hear of its end. */
  private markLasting({ kind }: NoticeWording, { about, since }: Occurrence): boolean {
    const name = `${kind} ${about.subject.id}`;
    if (this.told.lasting.has(name)) return false;
    this.told.lasting.set(name, since ?? this.situation.now);
    return true;
  }

  private compareNew(wording: NoticeWording, occurrence: Occurrence): void {
    const { about, detail, news = { text: detail } } = occurrence;
    if (!news || this.isMuted(about)) return;
    if (occurrence.isInIncident && !isProgram(this.recipient)) return;
    if ((news.downForMs ?? Infinity) < this.recipient.offlineMinutes * MINUTE) return;
    const isNews = news.once
      ? this.markOnce(wording, news.once)
      : this.markLasting(wording, occurrence);
    if (isNews) this.tell(wording, about, news);
  }

  private tellEnd(ending: Ending, { about, text }: Standing, start: number): void {
    const end = this.situation.endTimes?.get(`${ending.kind} ${about.subject.id}`);
    const since = toIso(start);
    const until = end !== undefined && end > start ? toIso(end) : undefined;
    this.tell(ending, about, {
      text: text ?? ending.text(since, until),
      details: { since, until },
    });
  }

  /**
   * Tells of the end if it has come. An end that a mute holds back is remembered under the ending's
   * kind, so that the subject's next trouble is news.
   */
  private awaitEnding(found: Found, kind: string, id: string, since: number): void {
    const { ending } = found.condition;
    const { clientId } = this.recipient;
    const standing = found.standingOf(id, clientId ?? undefined);
    if (!ending || !standing) return;
    const { about, isOver, visibleFrom } = standing;
    if (clientId !== null && about.clientId !== clientId) return;
    if (!isOver) this.told.lasting.set(`${kind} ${id}`, since);
    else if (this.isMuted(about)) this.told.lasting.set(`${ending.kind} ${id}`, since);
    else this.tellEnd(ending, standing, Math.max(since, visibleFrom));
  }

  compare(found: Found): void {
    const { notice, ending } = found.condition;
    if (!notice) return;
    const { clientId } = this.recipient;
    const occurrences = clientId === null ? found.all : found.ofClient(clientId);
    const present = new Map(occurrences.map(({ about, since }) => [about.subject.id, since]));
    for (const [id, since] of toldOf(this.before, notice.kind)) {
      if (ending) this.awaitEnding(found, notice.kind, id, since);
      else if (present.has(id)) this.told.lasting.set(`${notice.kind} ${id}`, since);
    }
    for (const occurrence of occurrences) this.compareNew(notice, occurrence);
    if (!ending) return;

    // An end that was held back gives way to the trouble that followed it.
    for (const [id, since] of toldOf(this.before, ending.kind)) {
      if (this.told.lasting.has(`${notice.kind} ${id}`)) continue;
      this.awaitEnding(found, ending.kind, id, present.get(id) ?? since);
    }
  }
}

/** What a recipient should be told, and what it will then know. `found` must be in its own view. */
export function dueNotices(
  recipient: Recipient,
  before: Told,
  found: Found[],
  situation: Situation,
): { notices: Notice[]; told: Told } {
  const comparison = new Comparison(recipient, before, situation);
  for (const each of found) comparison.compare(each);
  return comparison;
}
