export const requestOperations = [];
