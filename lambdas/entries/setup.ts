import type { CloudFormationCustomResourceEvent } from 'aws-lambda';
import * as z from 'zod';
import { lambdaHandler } from '../platform/handler';
import { createFirstAdmin } from '../system/first-admin';

const propertiesSchema = z.object({ FirstAdminEmail: z.string().toLowerCase() });

/** Creates the first admin during a deployment. */
export const handler = lambdaHandler(async (event: CloudFormationCustomResourceEvent) => {
  if (event.RequestType !== 'Delete') {
    await createFirstAdmin(propertiesSchema.parse(event.ResourceProperties).FirstAdminEmail);
  }
  return { PhysicalResourceId: 'portal-setup' };
});
