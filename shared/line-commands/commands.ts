import * as z from 'zod';
import {
  dataPoolIdSchema,
  MAX_BLOCK_COUNT,
  productIdSchema,
  recurringBlocksSchema,
} from '#shared/catalog/product';
import { earlyEndSchema } from '#shared/statements/statement';
import { deviceSchema } from '#shared/terminals/contracts';

const deviceId = z.string().trim().min(1).max(64);
const reason = z.string().trim().max(500).optional();

function command<const Type extends string, Fields extends z.ZodRawShape>(
  type: Type,
  fields: Fields,
) {
  return z.object({ type: z.literal(type), ...fields });
}

/** Everything that can be asked of an existing line. */
export const lineCommandSchema = z.discriminatedUnion('type', [
  command('top_up', { count: z.int().min(1).max(MAX_BLOCK_COUNT) }),
  command('set_overage', { isOptedIn: z.boolean() }),
  command('set_recurring_data', { blocks: recurringBlocksSchema, applyNow: z.boolean() }),
  command('change_package', {
    productId: productIdSchema,
    blocks: recurringBlocksSchema,
    atNextCycle: z.boolean().optional().describe('Makes an upgrade wait for the bill date too'),
  }),
  command('join_pool', { dataPoolId: dataPoolIdSchema }),
  command('cancel', { endNow: z.boolean(), reason, clientPays: earlyEndSchema.optional() }),
  command('resume', {
    productId: productIdSchema.optional().describe("By default, the line's own"),
    blocks: recurringBlocksSchema.optional(),
  }),
  command('rename', { nickname: z.string().trim().min(1).max(200) }),
  command('set_ip_policy', { publicIp: z.boolean() }),
  command('reboot_terminal', { terminalId: deviceId }),
  command('reboot_router', { routerId: deviceId }),
  command('attach', { device: deviceSchema, reason }),
  command('detach', { terminalId: deviceId, reason }),
  command('finish_detach', { terminalId: deviceId }),
]);
export type LineCommand = z.infer<typeof lineCommandSchema>;

export type CommandOf<Type extends LineCommand['type']> = Extract<LineCommand, { type: Type }>;
