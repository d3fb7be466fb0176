const ofLine = ({ serviceLineNumber }) => ({ serviceLineNumber });

export const rows = {
  listFleetRows: ['signed-in'],
  listMatchingLines: ['staff'],
  listFleetViews: ['signed-in'],
  saveFleetView: ['signed-in', () => ({ name: 'Offline', query: 'status=offline' })],
  deleteFleetView: ['signed-in', () => ({ name: 'Offline' })],
  getLineDetails: ['own-line', ofLine],
  updateSite: ['own-buy', (fixture) => ({ ...ofLine(fixture), addTags: ['Clinic'] })],
  updateLineDetails: ['staff', (fixture) => ({ ...ofLine(fixture), costCentre: 'Field' })],
};
