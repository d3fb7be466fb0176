const ofLine = ({ serviceLineNumber }) => ({ serviceLineNumber });

export const rows = {
  getLinePosition: ['own-line', ofLine],
  getLineTrack: ['own-line', ofLine],
  setLineMobility: ['staff', (given) => ({ ...ofLine(given), mobility: 'automatic' })],
};
