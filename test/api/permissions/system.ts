export const rows = {
  getOpenApi: ['public'],
  getWebConfig: ['public'],
};
