import { randomUUID } from 'node:crypto';
import { createAsk } from '#shared/asks/contracts';

const fault = ({ serviceLineNumber }) => ({
  requestId: randomUUID(),
  kind: 'fault',
  serviceLineNumber,
  note: 'Slow since noon',
});

async function newAsk(fixture) {
  const { askId } = await fixture.portal.as('owner@example.com')(createAsk, fault(fixture));
  return { askId };
}

const anyAsk = async (fixture) => (fixture.ask ??= await newAsk(fixture));

export const rows = {
  createAsk: ['own-line-act', fault],
  listAsks: ['signed-in'],
  getAsk: ['own-line', anyAsk],
  replyToAsk: [
    'own-line-act',
    async (fixture) => ({ ...(await anyAsk(fixture)), requestId: randomUUID(), text: 'Any news?' }),
  ],
  withdrawAsk: ['own-line-act', newAsk],
  approveAsk: ['admin', async (fixture) => ({ ...(await newAsk(fixture)), note: 'Cable changed' })],
  declineAsk: ['admin', async (fixture) => ({ ...(await newAsk(fixture)), reason: 'Not ours' })],
};
