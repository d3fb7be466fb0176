import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';

export const getAnalyticsEmbed = defineOperation({
  id: 'getAnalyticsEmbed',
  summary: 'The address of the embedded report, if one is configured',
  method: 'GET',
  path: '/reports/embed',
  permission: 'reports:read',
  input: z.object({}),
  output: z.object({ url: z.url({ protocol: /^https$/ }).nullable() }),
  topics: [],
});

export const reportOperations = [getAnalyticsEmbed];
