export const rows = {
  listAuditLog: ['admin'],
  listLineHistory: ['staff'],
};
