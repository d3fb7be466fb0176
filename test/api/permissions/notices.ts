import { randomUUID } from 'node:crypto';
import { addEmailRecipient, sendTestNotice } from '#shared/notices/contracts';
import { DAY, toIso } from '#shared/time/durations';

const newAddress = () => ({ address: `${randomUUID()}@example.com` });
const lineInput = ({ serviceLineNumber }) => ({ serviceLineNumber });

async function storedRecipient({ portal }) {
  const { recipientId } = await portal.admin(addEmailRecipient, newAddress());
  return { recipientId };
}

async function storedDelivery(fixture) {
  const { deliveryId } = await fixture.portal.admin(sendTestNotice, await storedRecipient(fixture));
  return { deliveryId };
}

export const rows = {
  listRecipients: ['staff'],
  addEmailRecipient: ['staff', newAddress],
  // Only stored: no test that uses these rows runs the schedule that sends.
  addWebhook: ['admin', () => ({ address: `https://hooks.invalid/${randomUUID()}` })],
  updateRecipient: [
    'staff',
    async (fixture) => ({
      ...(await storedRecipient(fixture)),
      kinds: ['offline'],
      offlineMinutes: 15,
    }),
  ],
  removeRecipient: ['staff', storedRecipient],
  sendTestNotice: ['staff', storedRecipient],
  listDeliveries: ['staff'],
  getDelivery: ['staff', storedDelivery],
  listMutes: ['staff'],
  getMute: ['staff', lineInput],
  muteLine: [
    'staff',
    (fixture) => ({ ...lineInput(fixture), until: toIso(fixture.portal.clock.now() + DAY) }),
  ],
  unmuteLine: ['staff', lineInput],
};
