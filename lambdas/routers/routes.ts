export const routerRoutes = [];
