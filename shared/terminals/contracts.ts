export const terminalOperations = [];
