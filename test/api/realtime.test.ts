import { once } from 'node:events';
import { beforeAll, describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { startBatch } from '#shared/batches/contracts';
import { assignLines, unassignUser } from '#shared/clients/contracts';
import { addMaintenance } from '#shared/downtime/contracts';
import { offboardClient, reviewOffboarding } from '#shared/offboarding/contracts';
import { createSocketTicket } from '#shared/realtime/contracts';
import { HOUR, MINUTE, toIso } from '#shared/time/durations';
import { updateUser } from '#shared/users/contracts';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal();
let north, south;
let nextLine = 0;

const ticketUrl = async (email) => (await portal.as(email)(createSocketTicket, {})).url;

async function open(url) {
  const socket = new WebSocket(url);
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(data)));
  await once(socket, 'open');
  /** The hints since the last call. A heartbeat's answer arrives after all that was sent before. */
  const heard = async () => {
    await portal.settle();
    socket.send('{}');
    await expect.poll(() => messages.at(-1), { timeout: 20_000 }).toEqual({ topics: [] });
    return messages.splice(0).slice(0, -1);
  };
  return { socket, heard };
}

async function listen(email) {
  await portal.settle();
  return open(await ticketUrl(email));
}

function assignNextLine({ clientId }) {
  const serviceLineNumbers = [portal.lines[nextLine++].serviceLineNumber];
  return portal.admin(assignLines, { clientId, serviceLineNumbers });
}

beforeAll(async () => {
  north = await portal.addClient('North Example');
  south = await portal.addClient('South Example');
  await portal.addUser('north@example.com', 'client', [north.clientId]);
  await portal.addUser('south@example.com', 'client', [south.clientId]);
});

describe('opening a socket', () => {
  it('takes a ticket, once', async () => {
    const url = await ticketUrl(ADMIN);
    await expect(open(url.split('?')[0])).rejects.toThrow('401');
    await expect(open(`${url}x`)).rejects.toThrow('403');
    const attempts = await Promise.allSettled([open(url), open(url), open(url)]);
    expect(attempts.filter((each) => each.status === 'fulfilled')).toHaveLength(1);
  });

  it('refuses an old ticket', async () => {
    const url = await ticketUrl(ADMIN);
    portal.clock.advance(MINUTE);
    await expect(open(url)).rejects.toThrow('403');
  });

  it("closes a user's oldest socket for their twenty-first", async () => {
    const { userId } = await portal.addUser('tabs@example.com', 'client');
    const stored = async () =>
      (await portal.storedItems('SOCKETS')).filter((each) => each.userId === userId);
    const tabs = [];
    while (tabs.length < 21) tabs.push(await open(await ticketUrl('tabs@example.com')));
    await expect.poll(() => tabs[0].socket.readyState, { timeout: 20_000 }).toBe(WebSocket.CLOSED);
    expect(await stored()).toHaveLength(20);
    for (const { socket } of tabs) socket.close();
    await expect.poll(stored, { timeout: 20_000 }).toEqual([]);
  });
});

describe('a hint', () => {
  it("reaches staff and the line's client as topics alone, and no other client", async () => {
    const [staff, owner, other] = await Promise.all(
      [ADMIN, 'north@example.com', 'south@example.com'].map(listen),
    );
    await assignNextLine(north);
    const hints = [{ topics: ['lines', 'clients', 'history'] }];
    expect(await staff.heard()).toEqual(hints);
    expect(await owner.heard()).toEqual(hints);
    expect(await other.heard()).toEqual([]);

    await portal.addClient('West Example');
    expect(await owner.heard()).toEqual([]);
  });

  it("reaches a line's client when work is planned on it, and when it moves to another", async () => {
    const { serviceLineNumber } = (await assignNextLine(north)).results[0];
    const { heard } = await listen('north@example.com');
    const ofLines = [{ topics: expect.arrayContaining(['lines']) }];
    const [from, to] = [0, HOUR].map((ms) => toIso(portal.clock.now() + ms));
    const request = { requestId: 'roof-work', serviceLineNumber };
    await portal.admin(addMaintenance, { ...request, from, to, reason: 'Roof work' });
    expect(await heard()).toEqual(ofLines);

    const command = { type: 'set_client', clientId: south.clientId };
    const serviceLineNumbers = [serviceLineNumber];
    await portal.admin(startBatch, { requestId: 'move', command, serviceLineNumbers });
    expect(await heard()).toEqual(ofLines);
  });

  it('reaches a user whose client is offboarded', async () => {
    const { clientId } = await portal.addClient('East Example');
    await portal.addUser('east@example.com', 'client', [clientId, north.clientId]);
    const { heard } = await listen('east@example.com');
    const { reviewId } = await portal.admin(reviewOffboarding, { clientId });
    await portal.admin(offboardClient, { clientId, reviewId, requestId: 'east', kits: 'leave' });
    expect(await heard()).toEqual([{ topics: ['users', 'clients', 'lines'] }]);
  });

  it('stops for a demoted user on the socket they already have', async () => {
    const { userId } = await portal.addUser('demoted@example.com', 'tech_admin');
    const { heard } = await listen('demoted@example.com');
    await portal.admin(updateUser, { userId, role: 'client' });
    expect(await heard()).toEqual([{ topics: ['users'] }]);
    await assignNextLine(north);
    expect(await heard()).toEqual([]);
  });

  it('stops for a user who was unassigned from the client', async () => {
    const { clientId } = north;
    const { userId } = await portal.addUser('leaver@example.com', 'client', [clientId]);
    const { heard } = await listen('leaver@example.com');
    await portal.admin(unassignUser, { clientId, userId });
    expect(await heard()).toHaveLength(1);
    await assignNextLine(north);
    expect(await heard()).toEqual([]);
  });

  it("closes a disabled user's socket, and refuses the ticket they had kept", async () => {
    const { userId } = await portal.addUser('disabled@example.com', 'admin');
    const { socket } = await listen('disabled@example.com');
    const keptUrl = await ticketUrl('disabled@example.com');
    const closed = once(socket, 'close');
    await portal.admin(updateUser, { userId, enabled: false });
    await closed;
    await expect(open(keptUrl)).rejects.toThrow('403');
  });

  it('clears away sockets that ended without notice', async () => {
    const listenersAfter = async (ms) => {
      portal.clock.advance(ms);
      await assignNextLine(north);
      await portal.settle();
      return (await portal.storedItems('SOCKETS')).map((each) => each.userId);
    };
    const staff = await portal.addUser('lost@example.com', 'tech_admin');
    const quiet = await portal.addUser('quiet@example.com', 'client', [south.clientId]);
    await Promise.all([staff.email, quiet.email].map(listen));
    await portal.restart();
    // A socket is found dead when a hint is sent to it, or else when it is too old to be open.
    const left = await listenersAfter(MINUTE);
    expect(left).not.toContain(staff.userId);
    expect(left).toContain(quiet.userId);
    expect(await listenersAfter(2 * HOUR)).toEqual([]);
  });
});
