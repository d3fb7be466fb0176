export const rows = {
  getLineUptime: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
};
