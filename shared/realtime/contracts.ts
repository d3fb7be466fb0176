export const realtimeOperations = [];
