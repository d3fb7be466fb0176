import { notFound } from '#shared/api/errors';
import { requestMessageSchema } from '#shared/requests/messages';
import { rolloutSchema } from '#shared/rollouts/contracts';
import { expiryOf, KEPT_FOR, type StoredBatch } from '../batches/batch-store';
import { inputsFrom } from '../batches/item-store';
import { requireBatch } from '../batches/start-batch';
import { defineEntity } from '../platform/entity';

/** A rollout has its batch's id, and its sites are that batch's items. */
export const rollouts = defineEntity({
  name: 'Rollout',
  pk: 'ROLLOUTS',
  sk: '{rolloutId}',
  schema: rolloutSchema,
  expiry: { after: KEPT_FOR, at: (row) => expiryOf(row) },
  bound: 'Fixed fields',
});

export const activationSchema = requestMessageSchema.options[0];

async function activationsOf(batch: StoredBatch) {
  const activations = [];
  for await (const { item } of inputsFrom(batch, 0)) activations.push(activationSchema.parse(item));
  return activations;
}

export async function requireRollout(rolloutId: string) {
  const rollout = await rollouts.get({ rolloutId });
  if (!rollout) throw notFound('Rollout');
  const batch = await requireBatch(rolloutId);
  return { rollout, batch, activations: await activationsOf(batch) };
}
