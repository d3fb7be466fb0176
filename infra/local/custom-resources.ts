import * as z from 'zod';
import { refuseDowngrade } from '#shared/system/stored-format';
import { functions } from './functions';
import { defineService, type Host } from './service';
import { plainName } from './template';

const MIGRATION = 'Custom::PortalMigration';
const SETUP = 'Custom::PortalSetup';

const propertiesSchema = z.object({
  ServiceToken: z.string(),
  Format: z.string().optional(),
  FirstAdminEmail: z.string().optional(),
});
const migratedSchema = z.object({ Data: z.object({ StoredFormat: z.int() }) });

/** Sends an Update to the stack's one resource of a type, and resolves to the reply. */
async function update(host: Host, type: string): Promise<unknown> {
  const { find, invoke } = functions.of(host);
  const [resource] = host.template.resources(type, propertiesSchema);
  if (!resource) throw new Error(`The stack has no ${type}`);
  const { properties } = resource;
  // The service token is CDK's helper, which only passes the event on to this function.
  const handlerArn = find(properties.ServiceToken).variables.USER_ON_EVENT_FUNCTION_ARN ?? '';
  const reply = await invoke(handlerArn, { RequestType: 'Update', ResourceProperties: properties });
  await find(handlerArn).runner.kill();
  return reply;
}

/** Every start is a deployment: the data is migrated before any other function runs. */
export const customResources = defineService(
  { [MIGRATION]: plainName, [SETUP]: plainName },
  (host) => ({
    async start() {
      refuseDowngrade(migratedSchema.parse(await update(host, MIGRATION)).Data.StoredFormat);
      await update(host, SETUP);
    },
  }),
);
