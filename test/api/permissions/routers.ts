import { getRouterSettings } from '#shared/routers/contracts';
import { simulatedRouters } from '../../support/routers';

const theRouter = ({ routerId }) => ({ routerId });
const newConfig = ({ routerId }) => ({
  nickname: 'Office',
  ssid: 'Office',
  password: 'office-password',
  routerIds: [routerId],
});

export const rows = {
  getRouter: ['own-line', theRouter],
  getRouterSettings: ['own-line-act', theRouter],
  saveRouterSettings: [
    'own-line-act',
    async ({ portal, routerId }) => {
      const { version, settings } = (await portal.admin(getRouterSettings, { routerId })).config;
      return { routerId, version, settings };
    },
  ],
  refreshRouter: ['own-line-act', theRouter],
  revealWifiPassword: ['own-line-act', theRouter],
  removeRouterConfig: [
    'staff',
    ({ portal }) => ({ routerId: simulatedRouters(portal).routerAt(18) }),
  ],
  createRouterConfig: ['own-line-act', newConfig],
  assignRouterConfig: [
    'own-line-act',
    async ({ portal, routerId }) => {
      const { configId } = (await portal.admin(getRouterSettings, { routerId })).config;
      return { configId, routerIds: [routerId] };
    },
  ],
  listRouterConfigs: ['own-line-act', ({ serviceLineNumber }) => ({ forLine: serviceLineNumber })],
  syncRouterConfigs: ['staff'],
  getRouterConfigSync: ['staff'],
  listRouters: ['staff'],
  listFleetTerminals: ['staff'],
};
