export const telemetryRoutes = [];
