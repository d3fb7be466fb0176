export const terminalRoutes = [];
