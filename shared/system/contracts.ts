import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';

export const getOpenApi = defineOperation({
  id: 'getOpenApi',
  summary: 'This document',
  method: 'GET',
  path: '/openapi.json',
  permission: 'public',
  input: z.object({}),
  output: z.record(z.string(), z.unknown()),
  topics: [],
});

export const webConfigSchema = z.object({
  apiOrigin: z.string(),
  brandName: z.string(),
  logoUrl: z.string().nullable(),
  passwordMinLength: z.int(),
  signUpEnabled: z.boolean(),
  /** Whether magic links and e-mailed codes are offered. They need an SES sender. */
  emailSignInEnabled: z.boolean(),
  userPoolId: z.string(),
  userPoolClientId: z.string(),
  userPoolEndpoint: z.string().nullable(),
});
export type WebConfig = z.infer<typeof webConfigSchema>;

export const getWebConfig = defineOperation({
  id: 'getWebConfig',
  summary: 'What the web app needs before anyone signs in',
  method: 'GET',
  path: '/config',
  permission: 'public',
  input: z.object({}),
  output: webConfigSchema,
  topics: [],
});

export const systemOperations = [getOpenApi, getWebConfig];
