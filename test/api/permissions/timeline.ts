export const rows = {
  getLineTimeline: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  getClientTimeline: ['own-line', ({ clientId }) => ({ clientId })],
};
