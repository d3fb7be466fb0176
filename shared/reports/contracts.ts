export const reportOperations = [];
