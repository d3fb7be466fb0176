export const rows = {
  importClients: ['staff', () => ({ dryRun: false, rows: [{ name: 'Imported Client' }] })],
  uploadImportRows: ['staff', () => ({ rows: [{ name: 'Imported Client' }] })],
};
