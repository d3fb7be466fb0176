import * as z from 'zod';
import { tagsSchema } from '#shared/fleet/line-details';
import type { Permission } from '#shared/access/permissions';
import { MAX_BLOCK_COUNT, productIdSchema, recurringBlocksSchema } from '#shared/catalog/product';
import { earlyEndSchema } from '#shared/statements/statement';

function command<const Type extends string, Fields extends z.ZodRawShape>(
  type: Type,
  fields: Fields,
) {
  return z.object({ type: z.literal(type), ...fields });
}

const COUNT = `Enter a whole number from 1 to ${MAX_BLOCK_COUNT}`;

/** What can be done to many lines at once, with a preview. */
export const bulkCommands = {
  topUp: command('top_up', { count: z.int(COUNT).min(1, COUNT).max(MAX_BLOCK_COUNT, COUNT) }),
  changePackage: command('change_package', {
    productId: productIdSchema,
    blocks: recurringBlocksSchema.default([]),
  }),
  setRecurringData: command('set_recurring_data', {
    blocks: recurringBlocksSchema.min(1, 'Add at least one data block'),
    applyNow: z.boolean().default(false),
  }),
  setOverage: command('set_overage', { isOptedIn: z.boolean() }),
  cancel: command('cancel', {
    endNow: z.boolean(),
    reason: z.string().trim().max(200, 'A reason has at most 200 characters').optional(),
    clientPays: earlyEndSchema.optional(),
  }),
  resume: command('resume', {}),
  reboot: command('reboot', {}),
  setIpPolicy: command('set_ip_policy', { publicIp: z.boolean() }),
  assignConfig: command('assign_config', {
    configId: z.string().trim().min(1, 'Choose a configuration').max(100),
    allowSharing: z.boolean().default(false).describe('Several clients may share its password'),
  }),
  changeTags: command('change_tags', {
    add: tagsSchema.default([]),
    remove: tagsSchema.default([]),
  }),
  setClient: command('set_client', {
    clientId: z.string().min(1).max(64).nullable().describe('Null leaves the lines unassigned'),
  }),
};

export const bulkCommandSchema = z.discriminatedUnion('type', [
  bulkCommands.topUp,
  bulkCommands.changePackage,
  bulkCommands.setRecurringData,
  bulkCommands.setOverage,
  bulkCommands.cancel,
  bulkCommands.resume,
  bulkCommands.reboot,
  bulkCommands.setIpPolicy,
  bulkCommands.assignConfig,
  bulkCommands.changeTags,
  bulkCommands.setClient,
]);
export type BulkCommand = z.infer<typeof bulkCommandSchema>;

export const BULK_PERMISSIONS: Record<BulkCommand['type'], Permission> = {
  top_up: 'service:top_up',
  change_package: 'service:buy',
  set_recurring_data: 'service:buy',
  set_overage: 'service:buy',
  cancel: 'service:end',
  resume: 'service:buy',
  reboot: 'fleet:manage',
  set_ip_policy: 'fleet:manage',
  assign_config: 'configs:manage',
  change_tags: 'fleet:manage',
  set_client: 'clients:manage',
};
