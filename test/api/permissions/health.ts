export const rows = {
  getSystemHealth: ['admin'],
};
