import { randomUUID } from 'node:crypto';
import { reviewOffboarding } from '#shared/offboarding/contracts';

export const rows = {
  reviewOffboarding: ['admin', ({ clientId }) => ({ clientId })],
  offboardClient: [
    'admin',
    async ({ portal }) => {
      const requestId = randomUUID();
      const { clientId } = await portal.addClient(`Leaving ${requestId}`, []);
      await portal.addUser(`${requestId}@example.com`, 'client', [clientId]);
      const { reviewId } = await portal.admin(reviewOffboarding, { clientId });
      return { clientId, reviewId, requestId, kits: 'leave' };
    },
  ],
};
