import { randomUUID } from 'node:crypto';
import { createAsk } from '#shared/asks/contracts';

const fault = ({ serviceLineNumber }) => ({
  requestId: randomUUID(),
  kind: 'fault',
  serviceLineNumber,
  note: 'Slow since noon',
});

async function newAsk(fixture, email = 'owner@example.com') {
  const { askId } = await fixture.portal.as(email)(createAsk, fault(fixture));
  return { askId };
}

/** Each side withdraws only its own. */
function askOfSide(fixture, caller = 'owner') {
  const isStaff = /^(tech|admin|bookkeeper|installer)/.test(caller);
  return newAsk(fixture, isStaff ? 'tech@example.com' : undefined);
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
  withdrawAsk: ['own-line-act', askOfSide],
  approveAsk: ['admin', async (fixture) => ({ ...(await newAsk(fixture)), note: 'Cable changed' })],
  declineAsk: ['admin', async (fixture) => ({ ...(await newAsk(fixture)), reason: 'Not ours' })],
};
