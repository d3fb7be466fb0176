import { createApiKey } from '#shared/api-keys/contracts';

const newKey = ({ clientId }) => ({ name: 'Monitoring', scopes: ['read'], clientId });

/** Staff other than admins revoke only their own keys. */
async function keyToRevoke(fixture, caller) {
  const maker = ['tech', 'bookkeeper', 'installer'].includes(caller) ? caller : 'manager';
  const call = fixture.portal.as(`${maker}@example.com`);
  if (maker === 'manager' && !['manager', 'admin'].includes(caller)) {
    fixture.keptKey ??= await call(createApiKey, newKey(fixture));
    return { keyId: fixture.keptKey.keyId };
  }
  return { keyId: (await call(createApiKey, newKey(fixture))).keyId };
}

export const rows = {
  listApiKeys: ['managers'],
  createApiKey: ['own-team', newKey],
  revokeApiKey: ['own-team', keyToRevoke],
};
