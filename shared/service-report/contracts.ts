import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation, fileSchema } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { mailingSchema } from '#shared/invoice-mail/mailing';
import { uptimeSchema } from '#shared/outages/contracts';
import { monthSchema } from '#shared/statements/calendar';

export const NO_COST_CENTRE = 'No cost centre';

const figuresSchema = uptimeSchema.extend({
  totalGb: z.number().nullable().describe('Null if Starlink has reported no usage for the month'),
  priorityGb: z.number().nullable(),
  standardGb: z.number().nullable(),
});
export type Figures = z.infer<typeof figuresSchema>;

const siteSchema = figuresSchema.extend({
  serviceLineNumber: z.string(),
  name: z.string().describe("The line's number, if it has no name or is no longer the client's"),
  costCentre: z.string().nullable(),
});
export type ReportedSite = z.infer<typeof siteSchema>;

const costCentreSchema = figuresSchema.extend({
  costCentre: z.string().nullable(),
  siteCount: z.int(),
});
export type ReportedCostCentre = z.infer<typeof costCentreSchema>;

const reportInput = z.object({
  clientId: clientIdSchema,
  month: monthSchema.optional().describe('A UTC month. By default, the last whole one'),
});

export const getServiceReport = defineOperation({
  id: 'getServiceReport',
  summary: "A month's usage, uptime and outages, by site and by cost centre",
  method: 'GET',
  path: '/clients/{clientId}/service-report',
  permission: 'lines:read',
  input: reportInput.extend(pageInput(50)),
  output: pageOutput(siteSchema).extend({
    month: z.string(),
    months: z.array(z.string()).describe('Those that have a report, newest first'),
    isComplete: z.boolean().describe('False while the month runs'),
    totals: figuresSchema.extend({ siteCount: z.int() }),
    costCentres: z.array(costCentreSchema),
  }),
  topics: ['clients'],
});

export const getServiceReportPdf = defineOperation({
  id: 'getServiceReportPdf',
  summary: "A month's service report as a PDF, with its outages",
  method: 'GET',
  path: '/clients/{clientId}/service-report/pdf',
  permission: 'lines:read',
  input: reportInput,
  output: fileSchema,
  mediaType: 'application/pdf',
  topics: [],
});

export const getServiceReportCsv = defineOperation({
  id: 'getServiceReportCsv',
  summary: "A month's service report as CSV, with a row for each site",
  method: 'GET',
  path: '/clients/{clientId}/service-report/csv',
  permission: 'lines:read',
  input: reportInput,
  output: fileSchema,
  mediaType: 'text/csv',
  topics: [],
});

export const lastReportMailSchema = mailingSchema.pick({ status: true }).extend({
  month: z.string(),
});

const reportMailSchema = z.object({
  canSend: z.boolean().describe('False if the portal has no e-mail sender'),
  isOn: z.boolean(),
  nextMonth: z.string().nullable().describe('That of the next report to be sent'),
  last: lastReportMailSchema.nullable(),
});
export type ReportMail = z.infer<typeof reportMailSchema>;

export const getReportMail = defineOperation({
  id: 'getReportMail',
  summary: "Whether the caller gets a client's service report by e-mail each month",
  method: 'GET',
  path: '/clients/{clientId}/service-report/mail',
  permission: 'lines:read',
  isForUsersOnly: true,
  input: z.object({ clientId: clientIdSchema }),
  output: reportMailSchema,
  topics: ['service-report'],
});

export const setReportMail = defineOperation({
  id: 'setReportMail',
  summary: "Start or stop the monthly e-mail of a client's service report to the caller",
  method: 'PUT',
  path: '/clients/{clientId}/service-report/mail',
  permission: 'lines:read',
  isForUsersOnly: true,
  input: z.object({ clientId: clientIdSchema, isOn: z.boolean() }),
  output: reportMailSchema,
  topics: ['service-report'],
});

export const serviceReportOperations = [
  getServiceReport,
  getServiceReportPdf,
  getServiceReportCsv,
  getReportMail,
  setReportMail,
];
