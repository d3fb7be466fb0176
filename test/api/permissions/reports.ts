export const rows = {
  getAnalyticsEmbed: ['staff'],
  getStatusHistory: ['staff'],
  getUptimeReport: ['staff'],
  getUsageReport: ['staff'],
};
