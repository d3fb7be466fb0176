import Big from 'big.js';
import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { currencySchema } from '#shared/money/money';
import { billingProfileSchema, exemptionKindSchema, organisationSchema } from './organisation';

const topics = ['organisation'] as const;

export const MAX_LOGO_BYTES = 200_000;
export const LOGO_TOO_LARGE = 'The logo must be 200 KB or less';

function text(name: string, longest: number) {
  return z
    .string(`${name} is required`)
    .trim()
    .max(longest, `${name} must be ${longest} characters or less`);
}

export const requiredText = (name: string, longest: number) =>
  text(name, longest).min(1, `${name} is required`);

const A_PERCENTAGE = 'Enter a percentage from 0 to 100, such as 15.5';

/** Written one way only, so that 15 and 15.0 are one rate on an invoice. */
export const taxRateSchema = z
  .string(A_PERCENTAGE)
  .trim()
  .regex(/^(100(\.0{1,4})?|\d{1,2}(\.\d{1,4})?)$/, A_PERCENTAGE)
  .transform((rate) => new Big(rate).toFixed());

const SOME_DAYS = 'Enter a number of days from 0 to 365';
const termsDaysSchema = z.int(SOME_DAYS).min(0, SOME_DAYS).max(365, SOME_DAYS);

const KNOWN_CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
const knownCurrencySchema = currencySchema.refine(
  (code) => KNOWN_CURRENCIES.has(code),
  'This is not a known currency code',
);

const emailSchema = text('Email', 254).regex(
  /^[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+$/,
  'Invalid email format',
);

const prefixSchema = text('Prefix', 16).regex(
  /^([A-Za-z0-9/_.-]*[A-Za-z/_.-])?$/,
  'Use letters, digits and - / _ . and do not end in a digit',
);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const partyInput = {
  legalName: requiredText('Legal name', 200),
  address: requiredText('Address', 500),
  taxNumber: text('Tax number', 40).optional(),
  version: z.int().min(0).optional().describe('If given, a newer stored version answers 409'),
};

const bankDetailsSchema = z
  .array(z.object({ currency: knownCurrencySchema, details: requiredText('Bank details', 500) }))
  .max(20, 'Give bank details for at most 20 currencies')
  .refine(
    (accounts) => new Set(accounts.map((each) => each.currency)).size === accounts.length,
    'Give each currency only once',
  );

const settingsSchema = organisationSchema.extend({
  logo: z.string().nullable().describe('As a data URL'),
  hasIssuedInvoices: z.boolean(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const getOrganisation = defineOperation({
  id: 'getOrganisation',
  summary: 'Who issues the invoices, and how they are numbered and paid',
  method: 'GET',
  path: '/organisation',
  permission: 'billing:read',
  input: z.object({}),
  output: settingsSchema,
  topics: ['organisation', 'invoices'],
});

const A_NUMBER = 'Enter a whole number from 1 to 999999999';

export const saveOrganisation = defineOperation({
  id: 'saveOrganisation',
  summary: "Save the organisation's settings. A field that is left out keeps its value",
  method: 'PUT',
  path: '/organisation',
  permission: 'billing:manage',
  input: z.object({
    ...partyInput,
    logo: z
      .string()
      .max(2 * MAX_LOGO_BYTES, LOGO_TOO_LARGE)
      .regex(/^data:image\/(png|jpeg);base64,[A-Za-z0-9+/]+=*$/, 'The logo must be a PNG or JPEG')
      .nullish()
      .describe('A PNG or JPEG of at most 200 KB, as a data URL. Null removes it'),
    colour: z
      .string()
      .regex(/^#[0-9a-fA-F]{6}$/, 'Give a colour such as #1d4ed8')
      .optional(),
    supportEmail: z.union([z.literal(''), emailSchema], 'Invalid email format').optional(),
    supportPhone: text('Phone', 40).optional(),
    timeZone: text('Time zone', 64)
      .refine(isTimeZone, 'Give a time zone such as Africa/Nairobi')
      .optional(),
    bankDetails: bankDetailsSchema.optional(),
    invoicePrefix: prefixSchema.optional(),
    creditNotePrefix: prefixSchema.optional(),
    firstInvoiceNumber: z.int(A_NUMBER).min(1, A_NUMBER).max(999_999_999, A_NUMBER).optional(),
    termsDays: termsDaysSchema.optional(),
  }),
  output: settingsSchema,
  topics,
});

export const getBrand = defineOperation({
  id: 'getBrand',
  summary: "The reseller's name, colour and support contact, as its customers see them",
  method: 'GET',
  path: '/brand',
  permission: 'self:use',
  input: z.object({}),
  output: organisationSchema.pick({
    legalName: true,
    colour: true,
    logoId: true,
    supportEmail: true,
    supportPhone: true,
  }),
  topics,
});

/** Apart from the brand, since 200 KB would keep a slow link from the support contact. */
export const getBrandLogo = defineOperation({
  id: 'getBrandLogo',
  summary: "The reseller's logo",
  method: 'GET',
  path: '/brand/logo',
  permission: 'self:use',
  input: z.object({}),
  output: settingsSchema.pick({ logo: true }),
  topics,
});

const profiledClientSchema = z.object({
  clientId: z.string(),
  clientName: z.string(),
  contactEmail: z.string(),
  profile: billingProfileSchema.nullable(),
});
export type ProfiledClient = z.infer<typeof profiledClientSchema>;

export const listBillingProfiles = defineOperation({
  id: 'listBillingProfiles',
  summary: 'Every client by name, with its billing profile if it has one',
  method: 'GET',
  path: '/billing-profiles',
  permission: 'billing:read',
  input: z.object({ ...pageInput(25), show: z.enum(['all', 'missing']).default('all') }),
  output: pageOutput(profiledClientSchema).extend({ missingCount: z.int() }),
  topics: ['organisation', 'clients'],
});

export const getBillingProfile = defineOperation({
  id: 'getBillingProfile',
  summary: "A client's billing profile, which is null until one is saved",
  method: 'GET',
  path: '/clients/{clientId}/billing-profile',
  permission: 'billing:read',
  input: z.object({ clientId: clientIdSchema }),
  output: profiledClientSchema,
  topics: ['organisation', 'clients'],
});

export const saveBillingProfile = defineOperation({
  id: 'saveBillingProfile',
  summary: "Save a client's billing profile. A field that is left out keeps its value",
  method: 'PUT',
  path: '/clients/{clientId}/billing-profile',
  permission: 'billing:manage',
  input: z.object({
    clientId: clientIdSchema,
    ...partyInput,
    currency: knownCurrencySchema,
    taxRate: taxRateSchema,
    exemption: z
      .object({ kind: exemptionKindSchema, reason: requiredText('Reason', 300) })
      .nullish(),
    termsDays: termsDaysSchema.nullish().describe("Null for the organisation's"),
    billingEmails: z
      .array(emailSchema)
      .max(10, 'Give at most 10 addresses')
      .optional()
      .describe("A new profile starts with the client's contact address"),
    orderReference: text('Order reference', 100).optional(),
  }),
  output: billingProfileSchema,
  topics,
});

export const organisationOperations = [
  getOrganisation,
  saveOrganisation,
  getBrand,
  getBrandLogo,
  listBillingProfiles,
  getBillingProfile,
  saveBillingProfile,
];
