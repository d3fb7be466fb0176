import { listAttention } from '#shared/attention/contracts';

async function openRow({ portal }) {
  const { items } = await portal.admin(listAttention, { kind: 'no_terminal' });
  return { rowId: items[0].rowId };
}

export const rows = {
  listAttention: ['signed-in'],
  acknowledgeRow: ['staff', async (fixture) => ({ ...(await openRow(fixture)), note: 'Seen' })],
  reopenRow: ['staff', openRow],
};
