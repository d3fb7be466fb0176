import * as z from 'zod';
import { findingStateSchema } from '#shared/reconciliation/contracts';
import { findingKindSchema } from '#shared/reconciliation/finding';
import { monthSchema } from '#shared/statements/calendar';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';

const addressSchema = z.object({
  ...listAddress(25),
  month: monthSchema.optional().catch(undefined),
  tab: z.enum(['findings', 'margins', 'invoices']).catch('findings'),
  kind: findingKindSchema.optional().catch(undefined),
  state: findingStateSchema.catch('open'),
});

export function useReconciliationAddress() {
  return useAddressState(addressSchema);
}
