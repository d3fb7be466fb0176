import { outageImportSchema } from '#shared/outages/outage-import';
import { importOutages } from '../outages/outage-import';
import { lambdaHandler } from '../platform/handler';

/** Nothing triggers this. An operator invokes it to bring outages over from another system. */
export const handler = lambdaHandler((event: unknown) =>
  importOutages(outageImportSchema.parse(event)),
);
