export const rows = {
  getClientService: ['staff', ({ clientId }) => ({ clientId })],
  getClientMoney: ['finance', ({ clientId }) => ({ clientId })],
  listClientProblems: ['staff', ({ clientId }) => ({ clientId })],
};
