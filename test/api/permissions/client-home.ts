const ofClient = ({ clientId }) => ({ clientId });

export const rows = {
  getClientHome: ['own-line', ofClient],
  getServiceReport: ['own-line', ofClient],
  getServiceReportPdf: ['own-line', ofClient],
  getServiceReportCsv: ['own-line', ofClient],
  getReportMail: ['own-line', ofClient],
  setReportMail: ['own-line', ({ clientId }) => ({ clientId, isOn: true })],
};
