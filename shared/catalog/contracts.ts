export const catalogOperations = [];
