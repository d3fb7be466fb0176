export const reportRoutes = [];
