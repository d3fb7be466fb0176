import type * as z from 'zod';
import type { Permission } from '#shared/access/permissions';
import type { Principal } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import type { ResultStatus } from '#shared/batches/batch';
import type { BatchRequest } from '#shared/batches/contracts';
import type { BatchPreview } from '#shared/batches/preview';
import type { Topic } from '#shared/realtime/topics';
import type { Write } from '../platform/dynamo';
import type { StarlinkClient } from '../starlink/client';
import { failedWith } from '../starlink/errors';

/** Where a request says its items are. */
export type Targets = Pick<BatchRequest, 'serviceLineNumbers' | 'uploadIds' | 'previewId'>;

export interface Outcome {
  status: ResultStatus;
  message?: string;
  detail?: Record<string, unknown>;
  /** The client whose users should hear of the change. */
  clientId?: string | null;
  /** The client that a line was moved from, whose users should hear of it too. */
  formerClientId?: string | null;
}

export interface Attempt {
  /** With `position`, the same on every attempt, so that it can identify an order. */
  batchId: string;
  position: number;
  /** An earlier attempt was cut off, and may have taken effect. */
  isRepeat: boolean;
  /** When its Starlink calls must have ended. Pass it to `runCommand`. */
  deadline: number;
  /** Stays within the background share of the request budget. */
  starlinkFor(accountNumber: string): StarlinkClient;
}

/** Thrown by an item that cannot be done yet. Its batch waits up to a minute, and tries it again. */
export class ItemMustWait extends Error {}

export function mustWait(error: unknown): boolean {
  return error instanceof ItemMustWait || failedWith(error, 'rate_limited');
}

interface Definition<Command, Item> {
  command: z.ZodType<Command> & { shape: { type: z.ZodLiteral<string> } };
  item: z.ZodType<Item>;
  /** Needed to see, start, cancel and retry it, and checked again before each item. */
  permission: Permission;
  /** What its items change. */
  topics: readonly Topic[];
  /** Set where stopping halfway would leave something unusable. */
  mustFinish?: boolean;
  labelOf(item: Item): string;
  /** Checks the command, and names the batch and its items. It changes nothing: dry runs call it too. */
  plan(
    command: Command,
    targets: Targets,
    principal: Principal,
  ): Promise<{ title: string; items: Item[]; preview?: BatchPreview }>;
  /**
   * Loads what a few seconds' items share, and gives the function that does one. That must
   * recognise its own earlier effect. An `ApiError` from either fails the item, or on a repeat
   * leaves it unconfirmed.
   */
  prepare(
    command: Command,
    principal: Principal,
  ): Promise<(item: Item, attempt: Attempt) => Promise<Outcome>>;
  /** Records of the kind's own, stored in one transaction with the batch. */
  startWrites?(
    command: Command,
    batch: { batchId: string; items: Item[] },
    principal: Principal,
  ): Write[];
  /** Closes those records as the batch ends. It may be called twice. */
  onEnded?(batchId: string, stopReason: string | null): Promise<void>;
}

export type BatchKind = Omit<Definition<unknown, unknown>, 'command' | 'item'> & { type: string };

/** Commands and items come back from storage untyped, so each is parsed on its way to the kind. */
export function defineBatchKind<Command, Item>(definition: Definition<Command, Item>): BatchKind {
  const { command: commandSchema, item: itemSchema, ...kind } = definition;
  return {
    ...kind,
    type: commandSchema.shape.type.value,
    labelOf: (item) => kind.labelOf(itemSchema.parse(item)),
    plan: (command, targets, principal) =>
      kind.plan(commandSchema.parse(command), targets, principal),
    async prepare(command, principal) {
      const run = await kind.prepare(commandSchema.parse(command), principal);
      return (item, attempt) => run(itemSchema.parse(item), attempt);
    },
    startWrites(command, { batchId, items }, principal) {
      if (!kind.startWrites) return [];
      const batch = { batchId, items: itemSchema.array().parse(items) };
      return kind.startWrites(commandSchema.parse(command), batch, principal);
    },
  };
}

export function kindOf(kinds: BatchKind[], { type }: { type: string }): BatchKind {
  const kind = kinds.find((each) => each.type === type);
  if (!kind) throw new Error(`There is no batch of the kind ${type}`);
  return kind;
}

/** The items of a command on lines: each line once. */
export function namedLines({ serviceLineNumbers }: Targets): string[] {
  if (serviceLineNumbers.length === 0) {
    throw invalidField('serviceLineNumbers', 'Choose at least one service line');
  }
  return [...new Set(serviceLineNumbers)];
}
