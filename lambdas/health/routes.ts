export const healthRoutes = [];
