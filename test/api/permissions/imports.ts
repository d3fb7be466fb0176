export const rows = {
  importClients: ['staff', () => ({ dryRun: false, rows: [{ name: 'Imported Client' }] })],
  exportClients: ['staff', () => ({})],
  uploadImportRows: ['staff', () => ({ rows: [{ name: 'Imported Client' }] })],
};
