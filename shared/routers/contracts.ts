export const routerOperations = [];
