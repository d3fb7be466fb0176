import * as z from 'zod';

/** What staff can say of a kit. Starlink decides whether it is fitted or released. */
export const shelfStateSchema = z.enum(['in_stock', 'reserved', 'faulty', 'returned']);

export const kitStateSchema = z.enum([...shelfStateSchema.options, 'fitted', 'released']);
export type KitState = z.infer<typeof kitStateSchema>;

export const KIT_STATE_LABELS: Record<KitState, string> = {
  in_stock: 'In stock',
  reserved: 'Reserved',
  faulty: 'Faulty',
  returned: 'Returned',
  fitted: 'Fitted',
  released: 'Released',
};

/** Why a kit that is on no line is not a spare for this client, if it is not. */
export function whyNotSpare(
  record: { state: KitState; ownerId: string | null } | undefined,
  clientId: string | null,
): string | null {
  if (!record || record.state === 'released') return null;
  if (record.state === 'faulty') return 'is marked as faulty';
  if (record.state === 'returned') return 'was returned, and has not been put back in stock';
  if (record.ownerId && record.ownerId !== clientId) return 'is kept for another client';
  return record.state === 'reserved' && !record.ownerId ? 'is reserved' : null;
}
