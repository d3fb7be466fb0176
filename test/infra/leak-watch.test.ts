import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eventBus } from '../../infra/local/event-bus';
import { TestPortal } from '../support/portal';

it('fails a test whose log or events hold a secret, a token or a WiFi password', async () => {
  const portal = await new TestPortal().start({ lines: 2 });
  const routerConfigJson = JSON.stringify({
    networks: [{ authWpa2: { password: 'planted-wifi' } }],
  });
  portal.simulator.emit('call', {
    path: '/routers/configs',
    body: { routerConfigJson },
    reply: {},
  });
  const [token] = portal.simulator.access.issuedTokens;
  appendFileSync(
    join(portal.dataDir, 'functions.log'),
    `${portal.credential.clientSecret} ${token}`,
  );
  eventBus.of(portal.host).observer.emit('event', { detail: 'planted-wifi' });
  await expect(portal.stop()).rejects.toThrow(
    /log holds a Starlink secret.*\n.*log holds a Starlink token.*\n.*event holds a WiFi password/,
  );
});
