import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { createApiKey } from '#shared/api-keys/contracts';
import { assignLines, assignUser, unassignLine, unassignUser } from '#shared/clients/contracts';
import { getLineDetails, updateSite } from '#shared/fleet-table/contracts';
import { getLine } from '#shared/fleet/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import {
  addEmailRecipient,
  listDeliveries,
  listRecipients,
  sendTestNotice,
} from '#shared/notices/contracts';
import { offboardClient, reviewOffboarding } from '#shared/offboarding/contracts';
import * as team from '#shared/team/contracts';
import { answerInvitation, listOwnInvitations } from '#shared/team/own-contracts';
import { DAY } from '#shared/time/durations';
import { getMe, setGrants, updateUser } from '#shared/users/contracts';
import { lastMailTo, mailTo } from '../support/mail';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 12 });
const newAddress = () => `${randomUUID()}@example.com`;

async function userOf(clientId, level) {
  const profile = await portal.addUser(newAddress(), 'client', [clientId], level);
  return { ...profile, call: portal.as(profile.email) };
}

/** A client with one manager. */
async function newTeam(lines = []) {
  const { clientId, name } = await portal.addClient(`Example ${randomUUID()}`, lines);
  const manager = await userOf(clientId, 'manager');
  return { clientId, name, manager, call: manager.call };
}

describe("a manager's invitation", () => {
  it('gives a new colleague a password, and the sites once they accept', async () => {
    const [line] = portal.lines;
    const { clientId, name, manager, call } = await newTeam([line]);
    const email = newAddress();
    await call(team.inviteToTeam, { clientId, email: email.toUpperCase(), level: 'viewer' });
    expect(lastMailTo(portal, email).password).toBeTruthy();

    const guest = portal.as(email);
    await expect(guest(getLine, line)).rejects.toMatchObject({ status: 404 });
    expect((await guest(listOwnInvitations, {})).items).toEqual([
      { clientId, clientName: name, level: 'viewer', invitedBy: manager.email },
    ]);
    await guest(answerInvitation, { clientId, accept: true });
    await guest(answerInvitation, { clientId, accept: true });
    expect(await guest(getLine, line)).toMatchObject({ clientId });
    const { members, invitations } = await call(team.getTeam, { clientId });
    expect(members).toContainEqual(expect.objectContaining({ email, level: 'viewer' }));
    expect(invitations).toEqual([]);
  });

  it("looks the same for a stranger, another client's user, a disabled one and staff", async () => {
    const [ours, theirs] = [await newTeam(), await newTeam()];
    const disabled = await userOf(theirs.clientId, 'operator');
    await portal.admin(updateUser, { userId: disabled.userId, enabled: false });
    const tech = await portal.addUser(newAddress(), 'tech_admin');
    const before = await theirs.call(getMe, {});

    const seen = [];
    for (const email of [newAddress(), theirs.manager.email, disabled.email, tech.email]) {
      const { status, body } = await portal.request(
        ours.manager.email,
        'POST',
        '/team-invitations',
        {
          clientId: ours.clientId,
          email,
        },
      );
      const { members, invitations } = await ours.call(team.getTeam, ours);
      const { expiresAt: _time, ...listed } = invitations.find((each) => each.email === email);
      const { items } = await ours.call(team.listActivity, { clientId: ours.clientId });
      const logged = items.map(({ text }) => text).filter((text) => text.includes(email));
      const all = { status, body, members: members.length, listed, logged };
      seen.push(JSON.stringify(all).replaceAll(email, 'ADDRESS'));
    }
    expect(seen).toEqual(Array(4).fill(seen[0]));
    expect(JSON.parse(seen[0])).toMatchObject({ status: 201, members: 1 });
    expect(await theirs.call(getMe, {})).toEqual(before);
    expect(lastMailTo(portal, theirs.manager.email).subject).toContain(ours.name);
    await expect(
      portal.as(tech.email)(answerInvitation, { clientId: ours.clientId, accept: true }),
    ).rejects.toMatchObject({ status: 409 });
  });

  it.each([
    [
      'is withdrawn',
      ({ call, clientId }, email) => call(team.withdrawInvitation, { clientId, email }),
    ],
    [
      'is declined',
      ({ clientId }, email) => portal.as(email)(answerInvitation, { clientId, accept: false }),
    ],
    ['is a week old', () => portal.clock.advance(7 * DAY)],
    [
      'comes from someone who is no longer a manager',
      ({ clientId, manager: { userId } }) =>
        portal.admin(team.setMemberLevel, { clientId, userId, level: 'operator' }),
    ],
  ])('cannot be accepted once it %s', async (_, end) => {
    const ours = await newTeam();
    const { clientId } = ours;
    const email = newAddress();
    await ours.call(team.inviteToTeam, { clientId, email, level: 'manager' });
    await end(ours, email);
    const guest = portal.as(email);
    expect((await guest(listOwnInvitations, {})).items).toEqual([]);
    expect((await portal.admin(team.getTeam, { clientId })).invitations).toEqual([]);
    await expect(guest(answerInvitation, { clientId, accept: true })).rejects.toThrow('expired');
  });

  it('is one of at most twenty a day', async () => {
    const { clientId, call } = await newTeam();
    const email = newAddress();
    portal.clock.advance(DAY - (portal.clock.now() % DAY));
    for (let sent = 0; sent < 20; sent++) await call(team.inviteToTeam, { clientId, email });
    await expect(call(team.inviteToTeam, { clientId, email })).rejects.toMatchObject({
      status: 429,
    });
    expect(mailTo(portal, email)).toHaveLength(20);
  });
});

it('lets a technician invite and assign in one step, whether or not the user exists', async () => {
  const [first, second] = [await newTeam(), await newTeam()];
  const tech = portal.as((await portal.addUser(newAddress(), 'tech_admin')).email);
  const email = newAddress();
  await tech(team.inviteToTeam, { clientId: first.clientId, email, level: 'operator' });
  await tech(team.inviteToTeam, { clientId: second.clientId, email, level: 'viewer' });
  expect(await portal.as(email)(getMe, {})).toMatchObject({
    role: 'client',
    levels: { [first.clientId]: 'operator', [second.clientId]: 'viewer' },
  });
});

it('lets no technician make a manager, even with every grant', async () => {
  const { clientId, manager } = await newTeam();
  const tech = await portal.addUser(newAddress(), 'tech_admin');
  await portal.admin(setGrants, { userId: tech.userId, grants: ['finance', 'field_work'] });
  const call = portal.as(tech.email);
  const { userId } = await portal.addUser(newAddress(), 'client');
  const refuses = (operation, input) =>
    expect(call(operation, { clientId, level: 'manager', ...input })).rejects.toThrow(
      'Only an admin',
    );

  await refuses(team.inviteToTeam, { email: newAddress() });
  await refuses(assignUser, { userId });
  await call(assignUser, { clientId, userId });
  await refuses(team.setMemberLevel, { userId });
  await call(team.setMemberLevel, { clientId, userId: manager.userId, level: 'viewer' });
  const { members } = await call(team.getTeam, { clientId });
  expect(members.map(({ level }) => level).sort()).toEqual(['operator', 'viewer']);
});

it.each([
  ['staff unassign', unassignUser],
  ['the Team page removes', team.removeMember],
])('leaves no notice and no way back in for someone whom %s', async (_, remove) => {
  const { clientId, call } = await newTeam();
  const guest = await portal.addUser(newAddress(), 'client', []);
  const { userId, email } = guest;
  await call(team.inviteToTeam, { clientId, email, level: 'manager' });
  await portal.admin(assignUser, { clientId, userId });
  const choice = { clientId, address: email, kinds: ['offline'], offlineMinutes: 10 };
  await call(team.setNoticeChoice, choice);

  await portal.admin(remove, { clientId, userId });

  expect((await portal.admin(listRecipients, { search: email })).total).toBe(0);
  await expect(portal.as(email)(answerInvitation, { clientId, accept: true })).rejects.toThrow(
    'expired or been withdrawn',
  );
});

it("ends a client's notices to a user whom offboarding leaves their other client", async () => {
  const [leaving, staying] = [await newTeam(), await newTeam()];
  const { userId, email } = staying.manager;
  const { clientId } = leaving;
  await portal.admin(assignUser, { clientId, userId });
  for (const each of [leaving, staying]) {
    await portal.admin(addEmailRecipient, { address: email, clientId: each.clientId });
  }

  const { reviewId } = await portal.admin(reviewOffboarding, { clientId });
  await portal.admin(offboardClient, { clientId, reviewId, requestId: 'go', kits: 'leave' });
  await portal.settle();

  const { items } = await portal.admin(listRecipients, { search: email });
  expect(items.map((each) => each.clientId)).toEqual([staying.clientId]);
});

it.each(['client', 'tech_admin'])('e-mails no notice to a disabled %s', async (role) => {
  const clientId = role === 'client' ? (await newTeam()).clientId : null;
  const { userId, email } = await portal.addUser(newAddress(), role, clientId ? [clientId] : []);
  const recipient = { address: email, clientId, kinds: ['recovered'] };
  const { recipientId } = await portal.admin(addEmailRecipient, recipient);
  const mailedWhile = async (enabled) => {
    await portal.admin(sendTestNotice, { recipientId });
    await portal.admin(updateUser, { userId, enabled });
    const before = mailTo(portal, email).length;
    await portal.fire('notices');
    return mailTo(portal, email).length - before;
  };

  expect(await mailedWhile(false)).toBe(0);
  expect((await portal.admin(listDeliveries)).items.find(({ to }) => to === email)).toMatchObject({
    status: 'cancelled',
    error: 'The user with this address is disabled',
  });
  expect(await mailedWhile(true)).toBe(1);
});

describe('a manager', () => {
  it("neither sees nor changes a colleague's place with another client", async () => {
    const [ours, theirs] = [await newTeam(), await newTeam()];
    const { clientId } = ours;
    const { userId, email, call } = await userOf(theirs.clientId, 'viewer');
    const colleague = { clientId, userId };
    const missing = { status: 404, message: 'Team member not found' };
    for (const each of [colleague, { clientId, userId: randomUUID() }]) {
      await expect(ours.call(team.removeMember, each)).rejects.toMatchObject(missing);
    }

    await portal.admin(assignUser, colleague);
    for (const each of [ours, theirs]) {
      const choice = { address: email, kinds: ['offline'], offlineMinutes: 10 };
      await each.call(team.setNoticeChoice, { clientId: each.clientId, ...choice });
    }
    await ours.call(team.setMemberLevel, { ...colleague, level: 'manager' });
    const reads = [team.getTeam, team.listNoticeChoices, team.listActivity];
    const seen = JSON.stringify(
      await Promise.all(reads.map((each) => ours.call(each, { clientId }))),
    );
    for (const secret of [theirs.clientId, theirs.name, theirs.manager.email, 'viewer']) {
      expect(seen).not.toContain(secret);
    }

    await ours.call(team.removeMember, colleague);
    const after = await call(getMe, {});
    expect([after.enabled, after.clientIds, after.levels]).toEqual([
      true,
      [theirs.clientId],
      { [theirs.clientId]: 'viewer' },
    ]);
    const { items } = await portal.admin(listRecipients, { search: email });
    expect(items.map((each) => each.clientId)).toEqual([theirs.clientId]);
  });

  it('raises nobody to staff, out of view-only, or where they are not a manager', async () => {
    const [ours, theirs] = [await newTeam(), await newTeam()];
    const { clientId, manager } = ours;
    const send = async (...request) => (await portal.request(manager.email, ...request)).status;
    const held = await userOf(clientId, 'viewer');
    await portal.admin(updateUser, { userId: held.userId, viewOnly: true });
    const path = `/clients/${clientId}/team/${held.userId}`;
    const guest = { clientId, email: newAddress() };
    expect(await send('POST', '/team-invitations', { ...guest, role: 'admin' })).toBe(400);
    expect(await send('PATCH', path, { level: 'admin' })).toBe(400);
    expect(await send('PATCH', path, { level: 'manager', viewOnly: false })).toBe(400);
    expect(await send('PATCH', path, { level: 'manager' })).toBe(200);
    await expect(held.call(team.getTeam, { clientId })).rejects.toThrow('view-only');

    await portal.admin(assignUser, { clientId: theirs.clientId, userId: manager.userId });
    const own = (id) => `/clients/${id}/team/${manager.userId}`;
    expect(await send('PATCH', own(theirs.clientId), { level: 'manager' })).toBe(403);
    expect(await send('POST', '/team-invitations', { ...guest, clientId: theirs.clientId })).toBe(
      403,
    );
    expect(await send('DELETE', own(clientId))).toBe(409);
  });

  it('remains when two remove each other at once', async () => {
    const { clientId, manager } = await newTeam();
    const second = await userOf(clientId, 'manager');
    await Promise.allSettled([
      manager.call(team.removeMember, { clientId, userId: second.userId }),
      second.call(team.removeMember, { clientId, userId: manager.userId }),
    ]);
    const { members } = await portal.admin(team.getTeam, { clientId });
    expect(members).toMatchObject([{ level: 'manager' }]);
  });

  it('chooses notices for the team, and each e-mail links to that choice', async () => {
    const { clientId, manager, call } = await newTeam();
    const choose = (address, kinds) =>
      call(team.setNoticeChoice, { clientId, address, kinds, offlineMinutes: 30 });
    await expect(choose(newAddress(), ['offline'])).rejects.toThrow('not in the team');
    const desk = await portal.admin(addEmailRecipient, { address: 'zz@example.com', clientId });
    await choose(manager.email, ['offline', 'forecast']);
    await choose(desk.address, ['recovered']);
    expect((await call(team.listNoticeChoices, { clientId })).items).toEqual([
      {
        address: manager.email,
        isMember: true,
        kinds: ['offline', 'forecast'],
        offlineMinutes: 30,
      },
      { address: desk.address, isMember: false, kinds: ['recovered'], offlineMinutes: 30 },
    ]);

    await portal.admin(sendTestNotice, { recipientId: desk.recipientId });
    await portal.fire('notices');
    expect(lastMailTo(portal, desk.address).text).toContain(`/team?client=${clientId}&tab=notices`);
    await choose(manager.email, []);
    expect((await portal.admin(listRecipients, { search: manager.email })).total).toBe(0);
  });

  it("renames and tags a site, and finds it in that client's activity alone", async () => {
    const [line, otherLine] = [portal.lines[1], portal.lines[2]];
    const { serviceLineNumber } = line;
    const [ours, theirs] = [await newTeam([line]), await newTeam([otherLine])];
    const { clientId, manager, call } = ours;
    await portal.admin(assignUser, {
      clientId: theirs.clientId,
      userId: manager.userId,
      level: 'manager',
    });
    const key = await call(createApiKey, { name: 'Assets', scopes: ['operate'], clientId });
    await call(renameLine, { serviceLineNumber, nickname: 'North Clinic' });
    await portal.asKey(key)(updateSite, { serviceLineNumber, addTags: ['Clinic'] });
    await portal.admin(updateSite, { serviceLineNumber, costCentre: 'By staff' });
    await call(updateSite, { serviceLineNumber: otherLine.serviceLineNumber, addTags: ['Mine'] });
    await expect(call(updateSite, { serviceLineNumber, externalId: 'x' })).rejects.toThrow(
      'externalId',
    );
    expect((await call(getLineDetails, { serviceLineNumber })).tags).toEqual(['Clinic']);

    const activity = async () => (await call(team.listActivity, { clientId })).items;
    expect(await activity()).toMatchObject([
      { by: 'Assets (API key)', text: "Changed the site's tags or details", site: 'North Clinic' },
      { by: manager.email, text: 'Renamed the site to "North Clinic"', result: 'succeeded' },
      { by: manager.email, text: 'Made the API key "Assets"', site: null },
    ]);

    await portal.admin(unassignLine, { clientId, serviceLineNumber });
    await portal.admin(assignLines, {
      clientId: theirs.clientId,
      serviceLineNumbers: [serviceLineNumber],
    });
    await theirs.call(renameLine, { serviceLineNumber, nickname: 'Pit Two' });
    expect((await activity()).map(({ site }) => site)).toEqual([
      serviceLineNumber,
      serviceLineNumber,
      null,
    ]);
    expect(
      JSON.stringify(await theirs.call(team.listActivity, { clientId: theirs.clientId })),
    ).not.toContain('North Clinic');
  });
});
