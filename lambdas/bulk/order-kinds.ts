import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { bulkCommands, type BulkCommand } from '#shared/bulk/commands';
import type { Product } from '#shared/catalog/product';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Plan } from '#shared/line-commands/plan';
import { listAllProducts } from '../statements/rule-store';
import { previewCommand, type Preview } from '../line-commands/preview';
import type { Line } from '../lines/line';
import { defineBulkKind } from './bulk-kind';
import { runLineOrder } from './line-order';
import { describeOrder, titleOf, type OrderCommand } from './order-wording';
import type { Effect } from './preview';
import { recentTopUpWarnings } from './recent-top-ups';
import { withOwnBlocks } from './resume-price';

const TOPICS = ['lines', 'history', 'usage'] as const;

async function previewsOf(principal: Principal, lines: Line[], command: LineCommand) {
  const previews = await previewCommand(principal, lines, command);
  return new Map(previews.map((preview) => [preview.serviceLineNumber, preview]));
}

function effectOf(preview: Preview | undefined, describe: (plan: Plan) => Effect): Effect {
  if (!preview?.plan) return { skipReason: preview?.problem ?? 'Service line not found' };
  return preview.plan.isUnchanged ? { skipReason: 'Already as asked' } : describe(preview.plan);
}

async function productFinder() {
  const products = await listAllProducts();
  const byKey = new Map(products.map((each) => [`${each.accountNumber}#${each.productId}`, each]));
  return ({ accountNumber }: Line, productId: string | null): Product | undefined =>
    byKey.get(`${accountNumber}#${productId}`);
}

function protectionWarning(command: OrderCommand, line: Line): string | undefined {
  const cuts = command.type === 'cancel' || (command.type === 'set_overage' && !command.isOptedIn);
  return cuts && line.protectedAs ? 'It is a protected site' : undefined;
}

/** The same line command to every line. */
function orderKind<Command extends OrderCommand & BulkCommand>(
  schema: z.ZodType<Command> & { shape: { type: z.ZodLiteral<Command['type']> } },
) {
  return defineBulkKind<Command>({
    command: schema,
    topics: TOPICS,
    async plan(command, lines, principal) {
      const previews = await previewsOf(principal, lines, command);
      const productOf = await productFinder();
      const priced = command.type === 'resume' ? await withOwnBlocks(lines) : null;
      const toppedUp = command.type === 'top_up' ? await recentTopUpWarnings(lines) : null;
      const describe = (line: Line, plan: Plan): Effect => {
        const products = {
          own: productOf(line, line.productId),
          ordered: productOf(line, plan.productId),
        };
        const text = describeOrder(command, products);
        const warning = toppedUp?.get(line.serviceLineNumber) ?? protectionWarning(command, line);
        return { text, warning, plan: priced?.(line, plan, products.ordered) ?? plan };
      };
      return {
        title: titleOf(command),
        effectsOf: (line) => [
          effectOf(previews.get(line.serviceLineNumber), (plan) => describe(line, plan)),
        ],
      };
    },
    run: (command, item, principal, attempt) =>
      runLineOrder(principal, { ...item, command }, attempt),
  });
}

const NO_TERMINAL = 'This line has no terminal';

const rebootKind = defineBulkKind({
  command: bulkCommands.reboot,
  topics: ['history'],
  plan: async () => ({
    title: 'Reboot terminals',
    effectsOf({ terminals }) {
      if (terminals.length === 0) return [{ skipReason: NO_TERMINAL }];
      return terminals.map(({ terminalId, kitSerial }) => ({
        text: `Restarts ${kitSerial ?? terminalId}`,
        terminalId,
      }));
    },
  }),
  async run(_, { terminalId, ...item }, principal, attempt) {
    if (!terminalId) throw conflict(NO_TERMINAL);
    const command = { type: 'reboot_terminal', terminalId } as const;
    return runLineOrder(principal, { ...item, command }, attempt);
  },
});

export const orderKinds = [
  orderKind(bulkCommands.topUp),
  orderKind(bulkCommands.changePackage),
  orderKind(bulkCommands.setRecurringData),
  orderKind(bulkCommands.setOverage),
  orderKind(bulkCommands.cancel),
  orderKind(bulkCommands.resume),
  orderKind(bulkCommands.setIpPolicy),
  rebootKind,
];
