export const healthOperations = [];
