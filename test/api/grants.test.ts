import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { DAY } from '#shared/time/durations';
import { setGrants, updateUser } from '#shared/users/contracts';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 4 });

async function addGranted(email, given) {
  const { userId } = await portal.addUser(email, 'tech_admin');
  await portal.admin(setGrants, { userId, ...given });
  return userId;
}

it('lets Field work top up to its limit, repeat a purchase, and buy again after 30 days', async () => {
  await addGranted('installer@example.com', { grants: ['field_work'], topUpLimit: 3 });
  const path = `/lines/${portal.lines[0].serviceLineNumber}/top-ups`;
  const topUp = (count, purchaseId = randomUUID()) =>
    portal.request('installer@example.com', 'POST', path, { count, purchaseId });

  expect((await topUp(2, 'first-purchase')).status).toBe(200);
  expect((await topUp(2, 'first-purchase')).status).toBe(200);
  expect((await topUp(2)).body.error.message).toContain('is 3 in 30 days, and you have bought 2');
  expect((await topUp(1)).status).toBe(200);
  portal.clock.advance(31 * DAY);
  expect((await topUp(3)).status).toBe(200);
});

it('ends grants with the role, and gives none to another role', async () => {
  const userId = await addGranted('bookkeeper@example.com', { grants: ['finance'] });
  const readProducts = () => portal.request('bookkeeper@example.com', 'GET', '/products');
  expect((await readProducts()).status).toBe(200);

  await portal.admin(updateUser, { userId, role: 'client' });
  await expect(portal.admin(setGrants, { userId, grants: ['finance'] })).rejects.toThrow(
    'Only a Tech Admin',
  );
  await portal.admin(updateUser, { userId, role: 'tech_admin' });
  expect((await readProducts()).status).toBe(403);
});
