const lineInput = ({ serviceLineNumber }) => ({ serviceLineNumber });

export const rows = {
  getLineUsage: ['own-line', lineInput],
  getLineUsageSync: ['own-line', lineInput],
  refreshLineUsage: ['own-line-act', lineInput],
  getUsageProgress: ['admin'],
  listUsageTracker: ['admin'],
  startUsageRound: ['admin'],
  resetUsageRound: ['admin', () => ({ scope: 'round' })],
};
