import { offboardClient, reviewOffboarding } from '#shared/offboarding/contracts';
import { startBatch } from '../batches/start-batch';
import { route } from '../platform/route';
import { offboardBatch } from './offboard-batch';
import { reviewOf } from './review';

export const offboardingRoutes = [
  route(reviewOffboarding, ({ clientId }) => reviewOf(clientId)),

  route(offboardClient, ({ requestId, ...fields }, caller) => {
    const command = { type: 'offboard_client', ...fields };
    return startBatch(offboardBatch, { requestId, command }, caller);
  }),
];
