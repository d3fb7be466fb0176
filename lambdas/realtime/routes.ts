export const realtimeRoutes = [];
