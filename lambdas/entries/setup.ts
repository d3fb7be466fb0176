import type { CloudFormationCustomResourceEvent } from 'aws-lambda';
import * as z from 'zod';
import { lambdaHandler } from '../platform/handler';
import { createFirstAdmin } from '../system/first-admin';
import { migrateStoredFormat } from '../system/stored-format';

const propertiesSchema = z.object({ FirstAdminEmail: z.string().toLowerCase() });

/** Runs during each deployment. */
export const handler = lambdaHandler(async (event: CloudFormationCustomResourceEvent) => {
  if (event.RequestType !== 'Delete') {
    await migrateStoredFormat();
    await createFirstAdmin(propertiesSchema.parse(event.ResourceProperties).FirstAdminEmail);
  }
  return { PhysicalResourceId: 'portal-setup' };
});
