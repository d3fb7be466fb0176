export const outageRoutes = [];
