import { randomUUID } from 'node:crypto';
import { submitRequest } from '#shared/requests/contracts';
import { runRequest } from '../../support/requests';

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

/** Resuming service needs no approval, so this fails at once for want of its line. */
async function failed({ portal, accountNumber }) {
  const message = { ...release(), action: 'resume_service', accountNumber };
  return { requestId: (await runRequest(portal, message)).requestId };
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
