const lineWithNoTerminal = ({ portal }) => ({
  rowId: `no_terminal.${portal.lines[4].serviceLineNumber}`,
});

export const rows = {
  listAttention: ['signed-in'],
  acknowledgeRow: ['staff', (fixture) => ({ ...lineWithNoTerminal(fixture), note: 'Seen' })],
  reopenRow: ['staff', lineWithNoTerminal],
};
