export const rows = {
  getLineVerdict: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
};
