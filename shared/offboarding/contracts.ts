import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { batchSchema } from '#shared/batches/batch';
import { clientIdSchema } from '#shared/clients/contracts';
import { kitSchema } from '#shared/terminals/contracts';

const path = '/clients/{clientId}/offboarding';

export const reviewOffboarding = defineOperation({
  id: 'reviewOffboarding',
  summary: 'The lines, kits and users that offboarding a client would act on',
  method: 'GET',
  path,
  permission: 'users:read',
  input: z.object({ clientId: clientIdSchema }),
  output: z.object({
    reviewId: z.string(),
    clientName: z.string(),
    lines: z.array(
      z.object({
        serviceLineNumber: z.string(),
        nickname: z.string().nullable(),
        active: z.boolean(),
        kits: z.array(kitSchema),
        warning: z.string().nullable(),
      }),
    ),
    users: z.array(
      z.object({ userId: z.string(), email: z.string(), hasOtherClients: z.boolean() }),
    ),
    openActivations: z.array(z.string()).describe('Request ids. Cancel them first'),
  }),
  topics: ['lines', 'clients', 'users', 'requests'],
});

export const offboardClient = defineOperation({
  id: 'offboardClient',
  summary: "Start a batch that ends a client's lines, deals with its kits and closes its users",
  method: 'POST',
  path,
  permission: 'users:manage',
  input: z.object({
    clientId: clientIdSchema,
    requestId: z.string().min(1).max(128).describe('A repeat gives the same batch'),
    reviewId: z.string().max(64).describe('If the review has changed since, the answer is 409'),
    kits: z
      .enum(['leave', 'recover', 'release'], 'Choose what happens to the lines and kits')
      .describe('With leave, lines run to their bill date. Otherwise they end at once'),
  }),
  output: batchSchema.pick({ batchId: true }),
  status: 202,
  topics: ['batches'],
});

export const offboardingOperations = [reviewOffboarding, offboardClient];
