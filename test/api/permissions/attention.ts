const lineWithNoClient = ({ portal }) => ({
  rowId: `no_client.${portal.lines[18].serviceLineNumber}`,
});

export const rows = {
  listAttention: ['signed-in'],
  acknowledgeRow: ['staff', (fixture) => ({ ...lineWithNoClient(fixture), note: 'Seen' })],
  acknowledgeRows: [
    'staff',
    (fixture) => ({ rowIds: [lineWithNoClient(fixture).rowId], note: 'Seen' }),
  ],
  assignRows: [
    'staff',
    (fixture) => ({ rowIds: [lineWithNoClient(fixture).rowId], ownerId: null }),
  ],
  listOwners: ['staff'],
  reopenRow: ['staff', lineWithNoClient],
};
