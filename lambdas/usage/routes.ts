export const usageRoutes = [];
