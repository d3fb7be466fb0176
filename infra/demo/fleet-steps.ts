import { setTimeout as sleep } from 'node:timers/promises';
import { connectAccount } from '#shared/accounts/contracts';
import { assignLines, createClient, listClients } from '#shared/clients/contracts';
import { getFleetHealth, type FleetHealth } from '#shared/fleet/contracts';
import { toIso } from '#shared/time/durations';
import { inviteUser } from '#shared/users/contracts';
import { cognito } from '../local/cognito/service';
import { customerOf } from '../simulator/demo/fleet';
import { credentials, lines } from '../simulator/records';
import { billedCycle } from './billing-history';
import { ADMIN_EMAIL, DEMO_PASSWORD, type Demo, type DemoStep } from './demo';

export async function waitForHealth(demo: Demo, isReached: (health: FleetHealth) => boolean) {
  while (!isReached(await demo.call(getFleetHealth, {}))) await sleep(200);
}

/** Resolves to the client's id. */
export async function ensureClient({ call }: Demo, name: string): Promise<string> {
  const { items } = await call(listClients, { search: name, limit: 1000 });
  const contactEmail = `${name.toLowerCase().replaceAll(' ', '-')}@example.com`;
  const client =
    items.find((each) => each.name === name) ??
    (await call(createClient, { name, contactEmail, contactPhone: '+1 (555) 555-0100' }));
  return client.clientId;
}

export const addUsers: DemoStep = {
  name: 'users',
  async run(demo) {
    const { users } = cognito.of(demo.host);
    const clientIds = [];
    for (const position of [0, 1])
      clientIds.push(await ensureClient(demo, customerOf(position) ?? ''));
    const invitations = [
      { email: 'tech@example.com', fullName: 'Demo Technician', role: 'tech_admin' as const },
      {
        email: 'client@example.com',
        fullName: 'Demo Customer',
        role: 'client' as const,
        clientIds,
      },
    ];
    for (const invitation of invitations) {
      if (!users.find(invitation.email)) await demo.call(inviteUser, invitation);
    }
    for (const email of [ADMIN_EMAIL, ...invitations.map((each) => each.email)]) {
      users.setPassword(users.require(email), DEMO_PASSWORD);
    }
  },
};

export const addViewer: DemoStep = {
  name: 'viewer',
  async run(demo) {
    const { users } = cognito.of(demo.host);
    const email = 'viewer@example.com';
    if (!users.find(email)) {
      const clientIds = [await ensureClient(demo, customerOf(0) ?? '')];
      const fullName = 'Demo Viewer';
      await demo.call(inviteUser, { email, fullName, role: 'client', viewOnly: true, clientIds });
    }
    users.setPassword(users.require(email), DEMO_PASSWORD);
  },
};

export const connect: DemoStep = {
  name: 'account',
  async run({ call, simulator }) {
    for (const credential of credentials(simulator.store).all())
      await call(connectAccount, credential);
  },
};

export const assignFleet: DemoStep = {
  name: 'assignments',
  async run(demo) {
    await waitForHealth(demo, (health) => health.syncedAt !== null);
    const fleet = lines(demo.simulator.store).all();
    if (!fleet[0]) return;
    const byCustomer = new Map<string, string[]>();
    for (const [position, line] of fleet.entries()) {
      const name = customerOf(position);
      if (name) byCustomer.set(name, [...(byCustomer.get(name) ?? []), line.serviceLineNumber]);
    }
    // So that last month is billed whole, and no sliver of the month before shows as its margin.
    const effectiveAt = toIso(billedCycle(fleet[0], demo.host.clock.now()).start);
    for (const [name, serviceLineNumbers] of byCustomer) {
      const clientId = await ensureClient(demo, name);
      await demo.call(assignLines, { clientId, serviceLineNumbers, effectiveAt });
    }
  },
};
