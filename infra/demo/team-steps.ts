import { createApiKey, listApiKeys } from '#shared/api-keys/contracts';
import { updateSite } from '#shared/fleet-table/contracts';
import { listLines } from '#shared/fleet/contracts';
import { inviteToTeam } from '#shared/team/contracts';
import { inviteUser } from '#shared/users/contracts';
import { callerFor, keyCallerFor, type ApiCaller } from '../local/api-caller';
import { cognito } from '../local/cognito/service';
import { customerOf } from '../simulator/demo/fleet';
import { DEMO_PASSWORD, type Demo, type DemoStep } from './demo';
import { ensureClient } from './fleet-steps';

const MANAGER = 'manager@example.com';

/** The key is used once and its secret dropped, so the demo holds no working one. */
async function addUsedKey({ host }: Demo, call: ApiCaller, name: string, clientId?: string) {
  if ((await call(listApiKeys, { search: name })).total > 0) return;
  const { secret } = await call(createApiKey, { name, scopes: ['read'], clientId });
  await keyCallerFor(host, secret)(listLines, { limit: 1 });
}

export const runTeam: DemoStep = {
  name: 'team',
  async run(demo) {
    const { users } = cognito.of(demo.host);
    const clientId = await ensureClient(demo, customerOf(0) ?? '');
    if (!users.find(MANAGER)) {
      const access = { role: 'client', level: 'manager' } as const;
      const person = { email: MANAGER, fullName: 'Demo Manager' };
      await demo.call(inviteUser, { ...person, ...access, clientIds: [clientId] });
    }
    users.setPassword(users.require(MANAGER), DEMO_PASSWORD);

    const manager = callerFor(demo.host, MANAGER);
    await manager(inviteToTeam, { clientId, email: 'new-colleague@example.com', level: 'viewer' });
    const [line] = (await manager(listLines, { limit: 1 })).items;
    if (line) {
      const { serviceLineNumber } = line;
      await manager(updateSite, { serviceLineNumber, addTags: ['Guest WiFi'] });
    }
    await addUsedKey(demo, manager, 'Network monitoring', clientId);
    await addUsedKey(demo, demo.call, 'Sales dashboard');
  },
};
