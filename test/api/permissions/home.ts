export const rows = {
  getMoneyFigures: ['finance'],
  getSetUp: ['admin'],
};
