export const rows = {
  listAccounts: ['staff'],
  connectAccount: ['admin', ({ portal }) => portal.credential],
  testAccount: ['admin', ({ accountNumber }) => ({ accountNumber })],
};
