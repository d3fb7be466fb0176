export const statementOperations = [];
