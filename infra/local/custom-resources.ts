import * as z from 'zod';
import { functions } from './functions';
import { defineService } from './service';
import { plainName } from './template';

const SETUP = 'Custom::PortalSetup';

/** Every start is a deployment: the stack's set-up function runs before anything else does. */
export const customResources = defineService({ [SETUP]: plainName }, (host) => ({
  async start() {
    const schema = z.object({ ServiceToken: z.string(), FirstAdminEmail: z.string() });
    const { find, invoke } = functions.of(host);
    for (const { properties } of host.template.resources(SETUP, schema)) {
      // The service token is CDK's helper, which only passes the event on to this function.
      const handlerArn = find(properties.ServiceToken).variables.USER_ON_EVENT_FUNCTION_ARN ?? '';
      await invoke(handlerArn, { RequestType: 'Update', ResourceProperties: properties });
      await find(handlerArn).runner.kill();
    }
  },
}));
