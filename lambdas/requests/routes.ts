export const requestRoutes = [];
