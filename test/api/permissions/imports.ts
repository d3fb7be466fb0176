export const rows = {
  importClients: ['staff', () => ({ dryRun: false, rows: [{ name: 'Imported Client' }] })],
};
