import type { CloudFormationCustomResourceEvent } from 'aws-lambda';
import * as z from 'zod';
import { lambdaHandler } from '../platform/handler';
import { addMissingRecipientPointers } from '../recipients/recipient-store';
import { migrateStoredFormat } from '../system/stored-format';
import { addMissingPointers } from '../users/client-user-store';

const PhysicalResourceId = 'portal-migration';
/** CloudFormation turns every property into text. */
const propertiesSchema = z.object({ Format: z.coerce.number().int().min(1) });

/** Runs during each deployment, before any other function is updated. */
export const handler = lambdaHandler(async (event: CloudFormationCustomResourceEvent) => {
  if (event.RequestType === 'Delete') return { PhysicalResourceId };
  const { Format } = propertiesSchema.parse(event.ResourceProperties);
  const StoredFormat = await migrateStoredFormat(Format);
  // A rollback leaves newer data alone.
  if (StoredFormat === Format)
    await Promise.all([addMissingPointers(), addMissingRecipientPointers()]);
  return { PhysicalResourceId, Data: { StoredFormat } };
});
