const lineWithNoTerminal = ({ portal }) => ({
  rowId: `no_terminal.${portal.lines[4].serviceLineNumber}`,
});

export const rows = {
  listAttention: ['signed-in'],
  acknowledgeRow: ['staff', (fixture) => ({ ...lineWithNoTerminal(fixture), note: 'Seen' })],
  acknowledgeRows: [
    'staff',
    (fixture) => ({ rowIds: [lineWithNoTerminal(fixture).rowId], note: 'Seen' }),
  ],
  assignRows: [
    'staff',
    (fixture) => ({ rowIds: [lineWithNoTerminal(fixture).rowId], ownerId: null }),
  ],
  listOwners: ['staff'],
  reopenRow: ['staff', lineWithNoTerminal],
};
