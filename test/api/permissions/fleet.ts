export const rows = {
  listLines: ['signed-in'],
  getLine: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  getMapPositions: ['signed-in'],
  getMapStatuses: ['signed-in'],
  getMapStyles: ['signed-in'],
  getFleetHealth: ['signed-in'],
  syncFleet: ['staff'],
};
