import * as z from 'zod';

/** The address fields of a searched, paged list. Spread them into a `useAddressState` schema. */
export function listAddress(defaultPageSize: number) {
  return {
    search: z.string().catch(''),
    page: z.coerce.number().int().min(1).max(1_000_000).catch(1),
    pageSize: z.coerce.number().int().min(1).max(1000).catch(defaultPageSize),
  };
}

export const orderAddress = z.enum(['asc', 'desc']).catch('asc');
