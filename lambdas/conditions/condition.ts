import type { Permission } from '#shared/access/permissions';
import type { Principal } from '#shared/access/principal';
import type { AttentionRow, Owner } from '#shared/attention/contracts';
import type { Action, Severity, Subject } from '#shared/conditions/condition';
import type { Money } from '#shared/money/money';
import type { NoticeDetails, NoticeKind } from '#shared/notices/notice';
import { groupBy } from '../platform/chunks';

/** Whom conditions are worded for. `billing` is staff who may see costs. */
export type View = 'client' | 'staff' | 'billing';

/** A subject, with the client that may hear of it and the line whose mute covers it. */
export interface About {
  subject: Subject;
  clientId: string | null;
  serviceLineNumber: string | null;
  /** Where it speaks for several lines. It is muted once they all are. */
  lineNumbers?: string[];
}

/** What a notice says of an occurrence. */
export interface News {
  text: string;
  details?: NoticeDetails;
  /** Holds the notice back until this reaches the recipient's `offlineMinutes`. */
  downForMs?: number;
  /**
   * Tells it once for each key and higher level, even if it comes and goes. Without this it is
   * told once while it lasts, and again if it returns.
   */
  once?: { key: string; level?: number; keepUntil: number };
}

/** One subject that is in a condition. */
export interface Occurrence {
  about: About;
  detail: string;
  /** When it began. A note from before then was about an earlier occurrence. */
  since: number | null;
  /** Orders the occurrences of one condition, highest first. */
  weight?: number;
  /** Names its row, where the subject's id is not fit to. */
  rowKey?: string;
  /**
   * An incident speaks for it. It has no row, and only programs get its notice, as they may track
   * each line and know nothing of incidents.
   */
  isInIncident?: boolean;
  /** Where the subject keeps its own owner. */
  owner?: Owner | null;
  monthlyCost?: Money;
  request?: NonNullable<AttentionRow['request']>;
  /** The notice says `detail` by default. Null holds it back. */
  news?: News | null;
}

export interface NoticeWording {
  /** The `kind` that a webhook receives. Ledgers store it, so it never changes. */
  kind: string;
  /** The choice of a recipient that covers it, or null to tell all who may see it. */
  choice: NoticeKind | null;
  /** For headlines, as in "2 lines down" and "Clinic is down". */
  noun: string;
  state: string;
}

/** How a subject stands that a recipient was told of. */
export interface Standing {
  about: About;
  isOver: boolean;
  /** The view may know nothing from before this time. */
  visibleFrom: number;
  /** Tells of the end in place of the ending's own text. */
  text?: string;
}

interface Description {
  kind: string;
  /** Whether a client's users and recipients get the occurrences that carry its id. */
  isForClients: boolean;
  /** What a user needs to see its rows, besides reaching the page. */
  permission?: Permission;
  /** Lists it in Needs Attention. */
  row?: {
    label: string;
    severity: Severity;
    /** False where `since` is not when the trouble began. */
    showsSince?: boolean;
    /** The `kind` and id prefix of its rows, where a released kind was split into several. */
    listedAs?: string;
    action(occurrence: Occurrence, caller: Principal): Action;
  };
  /** Sends it to recipients. */
  notice?: NoticeWording;
}

export interface Ending extends NoticeWording {
  /** `until` is left out where the time of the end is not known. */
  text(since: string, until: string | undefined): string;
  /** Given when each subject's trouble began, finds when it ended. Both are by the subject's id. */
  findEnds?(starts: Map<string, number>): Promise<Map<string, number>>;
}

interface Definition<Facts> extends Description {
  /** `find` runs again only when this gives another object. */
  read(moment: Moment): Promise<Facts>;
  find(facts: Facts, view: View): Occurrence[];
  /** Tells of the end too, for where not being found is no proof of it. Null forgets the subject. */
  ending?: Ending & {
    standingOf(facts: Facts, subjectId: string, view: View, clientId?: string): Standing | null;
  };
}

/** A condition's occurrences at one moment, worded for one view. */
export interface Found {
  condition: Condition;
  all: Occurrence[];
  ofClient(clientId: string): Occurrence[];
  /** `clientId` picks one client's part of a subject that several share. */
  standingOf(subjectId: string, clientId?: string): Standing | null;
}

/** Stands for one moment, in which each of the facts is read once. */
export type Moment = object;

export interface Condition extends Description {
  ending?: Ending;
  findAt(moment: Moment, view: View): Promise<Found>;
}

/** Makes a read that runs once for each moment, however many conditions ask. */
export function oncePerMoment<Facts>(read: (moment: Moment) => Promise<Facts>) {
  const reads = new WeakMap<Moment, Promise<Facts>>();
  return (moment: Moment): Promise<Facts> => {
    const reading = reads.get(moment) ?? read(moment);
    reads.set(moment, reading);
    return reading;
  };
}

export function defineCondition<Facts extends object>(definition: Definition<Facts>): Condition {
  const kept = new WeakMap<Facts, Partial<Record<View, Found>>>();
  const search = (facts: Facts, view: View): Found => {
    const all = definition.find(facts, view);
    let byClient: Map<string | null, Occurrence[]> | undefined;
    return {
      condition,
      all,
      ofClient: (clientId) => {
        byClient ??= groupBy(all, ({ about }) => about.clientId);
        return byClient.get(clientId) ?? [];
      },
      standingOf: (id, clientId) =>
        definition.ending?.standingOf(facts, id, view, clientId) ?? null,
    };
  };
  const condition: Condition = {
    ...definition,
    findAt: async (moment, view) => {
      const facts = await definition.read(moment);
      const views = kept.get(facts) ?? {};
      kept.set(facts, views);
      return (views[view] ??= search(facts, view));
    },
  };
  return condition;
}

export function findAll(conditions: Condition[], moment: Moment, view: View): Promise<Found[]> {
  const visible = conditions.filter(({ isForClients }) => isForClients || view !== 'client');
  return Promise.all(visible.map((condition) => condition.findAt(moment, view)));
}
