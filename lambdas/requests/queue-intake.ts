import type { SQSRecord } from 'aws-lambda';
import * as z from 'zod';
import { ApiError, invalidField, invalidInput } from '#shared/api/errors';
import {
  MAX_MESSAGE_BYTES,
  requestIdSchema,
  requestMessageSchema,
  requestTypeSchema,
} from '#shared/requests/messages';
import { isFields, tidyMessage } from '#shared/requests/tidy-message';
import { toIso } from '#shared/time/durations';
import { systemActor } from '../audit/audit-log';
import { openEnvelopes } from './envelope';
import { acceptRequest } from './intake';
import { keepRejectedMessage } from './rejected-store';

/** As much of an invalid message as helps its sender to recognise it. */
const labelsSchema = z
  .object({
    requestId: requestIdSchema.nullable().catch(null),
    type: requestTypeSchema.nullable().catch(null),
  })
  .catch({ requestId: null, type: null });

function readMessage(json: unknown, bytes: number) {
  if (bytes > MAX_MESSAGE_BYTES) {
    throw invalidField('body', `The message has ${bytes} bytes; the limit is ${MAX_MESSAGE_BYTES}`);
  }
  if (json === undefined) throw invalidField('body', 'The message is not valid JSON');
  if (!isFields(json)) {
    throw invalidField('body', 'The message must be a JSON object');
  }
  const parsed = requestMessageSchema.safeParse(json);
  if (!parsed.success) throw invalidInput(parsed.error);
  return parsed.data;
}

/** Throws only when storing failed, so that SQS delivers the message again. */
export async function receiveMessage({ messageId, body, attributes }: SQSRecord): Promise<void> {
  const bytes = Buffer.from(body);
  const json = tidyMessage(openEnvelopes(body));
  try {
    await acceptRequest(readMessage(json, bytes.length), systemActor('Request queue'));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { requestId, type } = labelsSchema.parse(json);
    const message = {
      messageId,
      requestId,
      reason: error.message,
      body: bytes.subarray(0, MAX_MESSAGE_BYTES).toString(),
      bytes: bytes.length,
      sentAt: toIso(Number(attributes.SentTimestamp)),
    };
    await keepRejectedMessage(message, type);
  }
}
