export const auditOperations = [];
