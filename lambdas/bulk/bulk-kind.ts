import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { BULK_PERMISSIONS, type BulkCommand } from '#shared/bulk/commands';
import type { Topic } from '#shared/realtime/topics';
import { defineBatchKind, namedLines } from '../batches/batch-kind';
import type { Attempt, BatchKind, Outcome } from '../batches/batch-kind';
import type { Line } from '../lines/line';
import { canSee } from '../lines/line-access';
import { loadFleet } from '../lines/read-model';
import { lineOrderSchema } from './line-order';
import { previewOf, shownOf, type Effect, type Step } from './preview';

const bulkItemSchema = lineOrderSchema.omit({ command: true }).extend({
  terminalId: z.string().optional(),
  /** The preview said that this line is left alone. */
  skipReason: z.string().optional(),
});
export type BulkItem = z.infer<typeof bulkItemSchema>;

export interface Planned {
  title: string;
  /** Several effects make several items, such as one for each terminal. */
  effectsOf(line: Line): Effect[];
}

interface Definition<Command extends BulkCommand> {
  command: z.ZodType<Command> & { shape: { type: z.ZodLiteral<Command['type']> } };
  topics: readonly Topic[];
  /** From stored data alone. */
  plan(command: Command, lines: Line[], principal: Principal): Promise<Planned>;
  run(command: Command, item: BulkItem, principal: Principal, attempt: Attempt): Promise<Outcome>;
}

function stepsOf(serviceLineNumber: string, line: Line | undefined, planned: Planned): Step[] {
  const effects = line ? planned.effectsOf(line) : [{ skipReason: 'Service line not found' }];
  const { nickname = null, clientId = null } = line ?? {};
  return effects.map((effect) => ({ serviceLineNumber, nickname, clientId, effect }));
}

/** A caller who saw no preview is held to none: each line is tried as Starlink has it then. */
function itemOf({ serviceLineNumber, clientId, effect }: Step, wasShown: boolean): BulkItem {
  const item = { serviceLineNumber, clientId };
  if (effect.skipReason !== undefined) {
    return wasShown ? { ...item, skipReason: effect.skipReason } : item;
  }
  const shown = wasShown && effect.plan ? shownOf(effect.plan) : undefined;
  return { ...item, terminalId: effect.terminalId, shown };
}

/** A kind of batch that does one command to named lines, and has a preview. */
export function defineBulkKind<Command extends BulkCommand>(kind: Definition<Command>): BatchKind {
  const type: BulkCommand['type'] = kind.command.shape.type.value;
  return defineBatchKind({
    command: kind.command,
    item: bulkItemSchema,
    permission: BULK_PERMISSIONS[type],
    topics: kind.topics,
    labelOf: (item) => item.serviceLineNumber,

    async plan(command, targets, principal) {
      const numbers = namedLines(targets);
      const { linesByNumber } = await loadFleet();
      const find = (number: string) => {
        const line = linesByNumber.get(number);
        return line && canSee(principal, line) ? line : undefined;
      };
      const lines = numbers.flatMap((number) => find(number) ?? []);
      const planned = await kind.plan(command, lines, principal);
      const steps = numbers.flatMap((number) => stepsOf(number, find(number), planned));
      return {
        title: planned.title,
        items: steps.map((step) => itemOf(step, targets.previewId !== undefined)),
        preview: previewOf(command, steps, Date.now()),
      };
    },

    prepare: async (command, principal) => async (item, attempt) =>
      item.skipReason === undefined
        ? kind.run(command, item, principal, attempt)
        : { status: 'skipped', message: item.skipReason },
  });
}
