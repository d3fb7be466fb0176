export const telemetryOperations = [];
