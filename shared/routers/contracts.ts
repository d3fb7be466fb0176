import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { placeFields, routerListOperations } from './list-contracts';
import { newConfigSchema, passwordSchema, settingsSchema, validSettingsSchema } from './settings';

export { listFleetTerminals, listRouterConfigs, listRouters } from './list-contracts';

export const MAX_ROUTERS_AT_ONCE = 200;
/** The error code of a save that someone else's came before. */
export const CONFIG_CHANGED = 'config_changed';
/** The error code of an assignment that would give one client another's WiFi. */
export const OTHER_CLIENTS_CONFIG = 'other_clients_config';
export const BYPASS_LOCKED_MESSAGE =
  'Bypass mode is currently being configured. Please wait for the process to complete.';

const routerIdSchema = z
  .string('Router ID is required')
  .trim()
  .min(1, 'Router ID is required')
  .max(64, 'Router ID must be 64 characters or less');
const routerIdsSchema = z
  .array(routerIdSchema)
  .min(1, 'Router ID is required')
  .max(MAX_ROUTERS_AT_ONCE, `At most ${MAX_ROUTERS_AT_ONCE} routers can be changed at once`);
const configIdSchema = z
  .string()
  .trim()
  .min(1, 'Please select a configuration to assign.')
  .max(100);
const oneRouter = z.object({ routerId: routerIdSchema });
const configFields = {
  configId: z.string(),
  canReadPassword: z.boolean(),
  hasPassword: z.boolean(),
};

export const getRouter = defineOperation({
  id: 'getRouter',
  summary: 'A router and the outline of its config, as last synced',
  method: 'GET',
  path: '/routers/{routerId}',
  permission: 'lines:read',
  input: oneRouter,
  output: z.object({
    routerId: z.string(),
    terminalId: z.string(),
    isDirectLinkToDish: z.boolean().nullable(),
    syncedAt: z.string().nullable(),
    configId: z.string().nullable(),
    isInherited: z
      .boolean()
      .describe('The config came from another client, with the line or a router'),
    network: z
      .object({
        ...configFields,
        otherSsids: z.array(z.string()).describe('Its further networks, such as one for guests'),
        ...settingsSchema.pick({
          ssid: true,
          ssid5Ghz: true,
          dnsFiltering: true,
          customDnsAddresses: true,
        }).shape,
      })
      .nullable(),
  }),
  topics: ['routers', 'lines'],
});

const otherNetworkSchema = z.object({
  position: z.int().describe('Names it in `removeNetworks`'),
  ssids: z.array(z.string()),
  isGuest: z.boolean(),
  isHidden: z.boolean(),
  isOpen: z.boolean(),
  hasOwnDns: z.boolean().describe('It has DNS servers of its own, so the filter may not cover it'),
});
export type OtherNetwork = z.infer<typeof otherNetworkSchema>;

const scopeSchema = z.enum(['this_site', 'this_router', 'all']);
export type SaveScope = z.infer<typeof scopeSchema>;

const editableConfigSchema = z.object({
  ...configFields,
  version: z.string().describe('Send it back with a save'),
  settings: settingsSchema,
  otherNetworks: z.array(otherNetworkSchema).describe('Every network but the first'),
  isInherited: z.boolean().describe('Another client may know its passwords'),
  siteRouterCount: z.int().describe("The routers on this router's line"),
  reachesOtherSites: z.boolean().describe('It is on other lines, or is the default'),
  bypassLockSeconds: z.int().describe('How long until bypass mode may be changed again'),
  editMakesCopy: z.boolean().describe('A save gives this site a copy, and needs a new password'),
  sharing: z
    .object({ routerCount: z.int(), clientCount: z.int(), isDefault: z.boolean() })
    .nullable()
    .describe('Null where a save can reach no other router'),
});
export type EditableConfig = z.infer<typeof editableConfigSchema>;

export const getRouterSettings = defineOperation({
  id: 'getRouterSettings',
  summary: "A router's settings, read from Starlink now. It never has the password",
  method: 'GET',
  path: '/routers/{routerId}/config',
  permission: 'lines:operate',
  input: oneRouter,
  output: z.object({
    ...placeFields,
    routerId: z.string(),
    terminalRouterIds: z.array(z.string()),
    siteRouterIds: z.array(z.string()).describe('Every router of the line'),
    config: editableConfigSchema.nullable(),
  }),
  // No hint refetches it: each read spends Starlink requests.
  topics: [],
});
export type RouterWithSettings = z.infer<typeof getRouterSettings.output>;

export const saveRouterSettings = defineOperation({
  id: 'saveRouterSettings',
  summary: "Merge settings into a router's config, unless it changed since they were read",
  method: 'PUT',
  path: '/routers/{routerId}/config',
  permission: 'lines:operate',
  input: oneRouter.extend({
    version: z.string().min(1).max(200),
    settings: validSettingsSchema,
    newPassword: passwordSchema.optional(),
    removeNetworks: z.array(z.int().min(1)).max(100).default([]),
    applyTo: scopeSchema
      .optional()
      .describe(
        'By default every router of the line. Required where the config has `sharing` and `reachesOtherSites`',
      ),
    confirmDangerous: z.boolean().default(false).describe('For bypass mode, or every band off'),
  }),
  output: editableConfigSchema,
  topics: ['routers', 'lines'],
});

export const removeRouterConfig = defineOperation({
  id: 'removeRouterConfig',
  summary: 'Leave a router without a config',
  method: 'DELETE',
  path: '/routers/{routerId}/config',
  permission: 'configs:manage',
  input: oneRouter,
  output: z.object({}),
  topics: ['routers', 'lines'],
});

export const refreshRouter = defineOperation({
  id: 'refreshRouter',
  summary: 'Reread a router and its config from Starlink',
  method: 'POST',
  path: '/routers/{routerId}/refresh',
  permission: 'lines:operate',
  input: oneRouter,
  output: z.object({}),
  topics: ['routers', 'lines'],
});

export const revealWifiPassword = defineOperation({
  id: 'revealWifiPassword',
  summary: "Fetch a router's WiFi password from Starlink. Each fetch is audited",
  method: 'POST',
  path: '/routers/{routerId}/password',
  permission: 'lines:operate',
  input: oneRouter,
  output: z.object({
    password: z.string().nullable(),
    password5Ghz: z.string().nullable().describe('Null unless it differs'),
  }),
  topics: [],
});

export const createRouterConfig = defineOperation({
  id: 'createRouterConfig',
  summary: "Create a config for routers of one account. A client's own may be reused",
  method: 'POST',
  path: '/router-configs',
  permission: 'lines:operate',
  input: newConfigSchema.extend({ routerIds: routerIdsSchema }),
  output: z.object({ configId: z.string() }),
  status: 201,
  topics: ['routers', 'lines'],
});

export const assignRouterConfig = defineOperation({
  id: 'assignRouterConfig',
  summary: 'Assign a config to routers of its account: to all of them, or to none',
  method: 'POST',
  path: '/router-configs/assign',
  permission: 'lines:operate',
  input: z.object({
    configId: configIdSchema,
    routerIds: routerIdsSchema,
    ifOtherClients: z
      .enum(['warn', 'refuse'])
      .default('warn')
      .describe("What to do if the config is another client's"),
  }),
  output: z.object({ warning: z.string().nullable() }),
  topics: ['routers', 'lines'],
});

export const routerOperations = [
  getRouter,
  getRouterSettings,
  saveRouterSettings,
  removeRouterConfig,
  refreshRouter,
  revealWifiPassword,
  createRouterConfig,
  assignRouterConfig,
  ...routerListOperations,
];
