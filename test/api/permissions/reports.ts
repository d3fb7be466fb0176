export const rows = { getAnalyticsEmbed: ['staff'] };
