export const outageOperations = [];
