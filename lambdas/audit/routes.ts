export const auditRoutes = [];
