import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { dataPoolIdSchema, productIdSchema, recurringBlocksSchema } from '#shared/catalog/product';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { tidyMessage } from './tidy-message';

export const MAX_MESSAGE_BYTES = 16 * 1024;

export const requestTypeSchema = z.enum(['activation', 'unlocking', 'address_change']);
export type RequestType = z.infer<typeof requestTypeSchema>;

export const unlockingActionSchema = z.enum(['release_kit', 'resume_service']);
export type UnlockingAction = z.infer<typeof unlockingActionSchema>;

function requiredText(label: string, maxLength: number) {
  const missing = `${label} is required`;
  const notText = `${label} must be sent as text, in quotes`;
  return z
    .string({ error: ({ input }) => (input === undefined || input === null ? missing : notText) })
    .trim()
    .min(1, missing)
    .max(maxLength, `${label} must be ${maxLength} characters or less`);
}

export const requestIdSchema = requiredText('Request ID', 128)
  // An id is a segment of a URL, where `.` and `..` name folders.
  .refine(
    (id) => !/^\.+$|[\p{Cc}\p{Cs}]/u.test(id),
    'Request ID must be printable, and not only dots',
  )
  .describe("The sender's own id. Sending the same request again is harmless");

function degrees(label: string, limit: number) {
  const message = `${label} must be a number from -${limit} to ${limit}`;
  return z.number(message).min(-limit, message).max(limit, message).nullish();
}

/** What an admin may correct before resuming a failed request. */
export const correctableFields = {
  // Amazon Location takes 200 characters.
  address: requiredText('Address', 200),
  latitude: degrees('Latitude', 90).describe('With longitude, the position that Starlink is given'),
  longitude: degrees('Longitude', 180),
  kitId: requiredText('Kit ID', 64).describe('A kit serial, dish serial or terminal id'),
  productId: productIdSchema,
  serviceLineName: requiredText('Service Line Name', 200),
  recurringDataBlocks: recurringBlocksSchema.nullish(),
};

interface Pin {
  latitude?: number | null;
  longitude?: number | null;
}

export function checkPin({ latitude = null, longitude = null }: Pin, context: z.RefinementCtx) {
  const refuse = (field: string, message: string) =>
    context.addIssue({ code: 'custom', path: [field], message });
  if ((latitude === null) !== (longitude === null)) {
    refuse(latitude === null ? 'latitude' : 'longitude', 'Give both coordinates, or neither');
  }
  if (latitude === 0 && longitude === 0) {
    refuse('latitude', '(0, 0) is not a site. Leave the coordinates out if they are unknown');
  }
}

const everyRequest = {
  requestId: requestIdSchema,
  priority: z.int().min(0).max(1000).nullish().describe('Lower starts first. 5 unless given'),
  accountNumber: accountNumberSchema
    .nullish()
    .describe('Required for an activation once there are several accounts'),
};

const { address, latitude, longitude, productId, recurringDataBlocks } = correctableFields;

export const requestMessageSchema = z.discriminatedUnion(
  'type',
  [
    z
      .object({
        type: z.literal('activation'),
        ...everyRequest,
        ...correctableFields,
        clientId: clientIdSchema.nullish().describe('The portal client that gets the line'),
        isOptedIn: z
          .boolean()
          .nullish()
          .describe('Pay for data past the allowance. False unless given'),
        dataPoolId: dataPoolIdSchema
          .nullish()
          .describe('A shared pool, in place of recurring blocks'),
      })
      .superRefine(checkPin),
    z.object({
      type: z.literal('unlocking'),
      ...everyRequest,
      serviceLineNumber: lineNumberSchema,
      action: unlockingActionSchema.nullish().describe("The deployment's default unless given"),
      reason: z.string().trim().max(500).nullish(),
      productId: productId.nullish().describe("For resume_service. The line's last unless given"),
      recurringDataBlocks,
    }),
    z
      .object({
        type: z.literal('address_change'),
        ...everyRequest,
        serviceLineNumber: lineNumberSchema,
        address,
        latitude,
        longitude,
      })
      .superRefine(checkPin),
  ],
  'The type must be activation, unlocking or address_change',
);
export type RequestMessage = z.infer<typeof requestMessageSchema>;

/** A request as it may arrive, by queue or over HTTP. */
export const sentMessageSchema = z.preprocess(
  (sent: z.input<typeof requestMessageSchema>) => tidyMessage(sent),
  requestMessageSchema,
);

/** A message on the results queue, and the detail of a `request.outcome` event. */
export const outcomeSchema = z.object({
  outcomeId: z.string().describe('The same if this message is delivered again'),
  requestId: z.string().nullable().describe('Null for a rejected message without a readable id'),
  messageId: z.string().nullable().describe('The SQS id of a rejected message'),
  type: requestTypeSchema.nullable(),
  status: z.enum(['completed', 'failed', 'cancelled', 'awaiting_approval', 'rejected']),
  serviceLineNumber: z.string().nullable(),
  reason: z.string().nullable().describe('For people. Null when completed'),
  failedStep: z.string().nullable(),
  accountNumber: z.string().nullable(),
  at: z.iso.datetime().describe("Orders one request's outcomes: a failed one may be resumed"),
});
export type Outcome = z.infer<typeof outcomeSchema>;
