import type { Permission } from '#shared/access/permissions';
import type { AuditAction } from '#shared/audit/actions';
import type { Product } from '#shared/catalog/product';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Plan } from '#shared/line-commands/plan';
import type { Topic } from '#shared/realtime/topics';
import type { Actor } from '../audit/audit-log';
import type { Line } from '../lines/line';
import type { Write } from '../platform/dynamo';
import type { StarlinkClient } from '../starlink/client';
import type { Order } from './order-store';

/** What a command acts on: a stored line, or one that is yet to be opened and has no number. */
export interface Target {
  accountNumber: string;
  serviceLineNumber: string | null;
  clientId: string | null;
}

export interface Run<Input, On = Line> {
  input: Input;
  line: On;
  actor: Actor;
  starlink: StarlinkClient;
  notes?: string;
}

/** What a plan is worked out from. `seen` is what `look` found, so a preview has none. */
export interface Facts<Seen, On = Line> {
  line: On;
  seen?: Seen;
  products: Map<string, Product>;
}

/** By default a command is free and applies now. `before` and `after` go into its audit row. */
export type Draft = Partial<Omit<Plan, 'effectiveAt'>> &
  Order['change'] &
  Order['baseline'] & {
    /** The line that was to be opened, if it is there already. */
    openedLine?: string;
  };

/** True if the command took effect. Opening a line gives the line's number instead. */
export type Effect = boolean | string;

/** One way to change a line. The runner calls these in the order in which they are listed. */
export interface Command<Input, Seen = unknown, On = Line> {
  permission: Permission;
  action: AuditAction;
  /** It spends money or cuts service when repeated, so an unconfirmed order is only looked for. */
  isSentOnce: boolean;
  /** Reads what an order must not take from stored data, which may be a sync behind. */
  look?(run: Run<Input, On>): Promise<Seen>;
  /** Pure. Throws an `ApiError` if the command cannot be carried out. */
  plan(input: Input, facts: Facts<Seen, On>): Draft;
  /** Runs once the order is recorded. Says whether Starlink still needs to be told. */
  begin?(run: Run<Input, On>, seen: Seen, order: Order): Promise<{ mustSend: boolean }>;
  /** Resolves to a line's number if it opens one. */
  send(run: Run<Input, On>, seen: Seen, order: Order): Promise<unknown>;
  /** Looks at Starlink after a lost reply. Left out where nothing would show. */
  findEffect?(run: Run<Input, On>, order: Order): Promise<Effect>;
  /** Stores the change with its history, in one transaction with `done`, in place of a reread. */
  store?(run: Run<Input, On>, order: Order, done: Write, seen?: Seen): Promise<void>;
  /** Tidies up after a failure, and resolves to the error to report. */
  fail?(run: Run<Input, On>, error: unknown): Promise<unknown>;
  rereads(input: Input): ('line' | 'devices' | 'usage')[];
  /** What Starlink has accepted, and its next reply may not show yet. */
  accepted?(input: Input, order: Order, stored: Line): Partial<Line>;
  /** A second command that completes this one, and what to say if only that one fails. */
  followUp?(order: Order): { command: LineCommand; failure: string } | null;
  /** Announced besides `lines` and `history`. */
  topics?: Topic[];
}
