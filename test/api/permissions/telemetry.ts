export const rows = {
  getLatestTelemetry: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  getTelemetryChart: [
    'own-line',
    ({ serviceLineNumber, terminalId }) => ({ serviceLineNumber, terminalId }),
  ],
  rebootTerminal: [
    'own-line-act',
    ({ serviceLineNumber, terminalId }) => ({ serviceLineNumber, terminalId }),
  ],
  rebootRouter: [
    'own-line-act',
    ({ serviceLineNumber, routerId }) => ({ serviceLineNumber, routerId }),
  ],
  setIpPolicy: ['own-line-act', ({ serviceLineNumber }) => ({ serviceLineNumber, publicIp: true })],
};
