import { randomUUID } from 'node:crypto';
import { assignLines, listAssignments } from '#shared/clients/contracts';

const newClient = ({ portal }) => portal.addClient(randomUUID());
const ofClient = ({ clientId }) => ({ clientId });

/** A line and a user that no other row uses, and a client that they may come to and leave. */
async function spareThings(fixture) {
  const { portal } = fixture;
  fixture.spare ??= {
    clientId: (await newClient(fixture)).clientId,
    userId: (await portal.addUser('spare@example.com', 'client')).userId,
    serviceLineNumber: portal.lines[22].serviceLineNumber,
  };
  return fixture.spare;
}

async function spareLines(fixture) {
  const { clientId, serviceLineNumber } = await spareThings(fixture);
  return { clientId, serviceLineNumbers: [serviceLineNumber] };
}

async function anAssignment(fixture) {
  await fixture.portal.admin(assignLines, await spareLines(fixture));
  const { serviceLineNumber } = fixture.spare;
  const { items } = await fixture.portal.admin(listAssignments, { serviceLineNumber });
  return { serviceLineNumber, assignmentId: items[0].assignmentId };
}

export const rows = {
  listClients: ['staff'],
  createClient: ['staff', () => ({ name: randomUUID() })],
  getClient: ['staff', ofClient],
  updateClient: ['staff', ({ clientId }) => ({ clientId, name: 'Owning Client' })],
  deleteClient: ['staff', async (fixture) => ofClient(await newClient(fixture))],
  listOwnClients: ['signed-in'],
  assignLines: ['staff', spareLines],
  unassignLine: ['staff', spareThings],
  listAssignments: ['staff', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  correctAssignment: ['finance', anAssignment],
  voidAssignment: ['finance', anAssignment],
  listAssignableUsers: ['staff', ofClient],
  assignUser: ['staff', spareThings],
  unassignUser: ['staff', spareThings],
};
