export const usageOperations = [];
