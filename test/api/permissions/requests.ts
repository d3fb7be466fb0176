import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { submitRequest } from '#shared/requests/contracts';
import { MINUTE } from '#shared/time/durations';
import { outcomeOf, runRequest } from '../../support/requests';

/** A release waits for approval. Its line does not exist, so approving it changes no fixture. */
const release = () => ({
  type: 'unlocking',
  requestId: randomUUID(),
  serviceLineNumber: 'SL-0-0-0',
});

async function stored({ portal, accountNumber }) {
  const { requestId } = await portal.admin(submitRequest, { ...release(), accountNumber });
  return { requestId };
}

/** Resuming service needs no approval, and fails for want of its line once it has had its turn. */
async function failed({ portal, accountNumber }) {
  const message = { ...release(), action: 'resume_service', accountNumber };
  let request = await runRequest(portal, message);
  for (let turn = 0; turn < 20 && request.status === 'pending'; turn++) {
    portal.clock.advance(2 * MINUTE);
    await portal.fire('requests');
    request = await outcomeOf(portal, message);
  }
  expect(request.status).toBe('failed');
  return { requestId: request.requestId };
}

export const rows = {
  submitRequest: ['admin', ({ accountNumber }) => ({ ...release(), accountNumber })],
  getRequest: ['staff', stored],
  listRequests: ['staff', () => ({ type: 'activation' })],
  listOrders: ['staff'],
  listRequestsNeedingAdmin: ['staff'],
  listRejectedMessages: ['staff'],
  approveRequest: ['admin', stored],
  cancelRequest: ['admin', stored],
  resumeRequest: ['admin', failed],
  geocodeAddress: ['admin', () => ({ address: '1 Example Road, Harare' })],
};
