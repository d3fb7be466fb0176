import * as z from 'zod';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { MessageLog } from './message-log';
import { WebhookList } from './webhook-list';

const addressSchema = z.object({
  ...listAddress(25),
  webhook: z.string().optional().catch(undefined),
  cursor: z.string().optional().catch(undefined),
});

export function WebhooksPage() {
  const [{ webhook, cursor, search, page, pageSize }, update] = useAddressState(addressSchema);
  return webhook ? (
    <MessageLog webhookId={webhook} cursor={cursor} onCursor={(next) => update({ cursor: next })} />
  ) : (
    <WebhookList filter={{ search, page, limit: pageSize }} onChange={update} />
  );
}
