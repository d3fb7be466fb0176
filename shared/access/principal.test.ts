import { expect, it } from 'vitest';
import { ALL_PERMISSIONS, isWrite } from './permissions';
import {
  may,
  mayFor,
  narrowedTo,
  requireUser,
  seesClient,
  systemPrincipal,
  userPrincipal,
} from './principal';

const user = (fields) =>
  userPrincipal({ userId: 'u', email: 'u@example.com', viewOnly: false, clientIds: [], ...fields });

it('gives a view-only client user no permission that writes', () => {
  expect(user({ role: 'client' }).permissions.filter(isWrite)).toContain('lines:operate');
  const viewer = user({ role: 'client', viewOnly: true });
  expect(viewer.permissions.filter(isWrite)).toEqual([]);
  expect(may(viewer, 'lines:read')).toBe(true);
});

it('shows a client user their own clients, and staff every line', () => {
  const customer = user({ role: 'client', clientIds: ['a'] });
  expect(['a', 'b', null].map((id) => seesClient(customer, id))).toEqual([true, false, false]);
  expect(seesClient(user({ role: 'tech_admin' }), null)).toBe(true);
});

it('gives a client user, for each client, what their level there allows', () => {
  const customer = user({
    role: 'client',
    clientIds: ['v', 'o', 'm'],
    levels: { v: 'viewer', m: 'manager', gone: 'manager' },
  });
  const reached = (permission) => narrowedTo(customer, permission).clientIds;
  expect(reached('lines:read')).toEqual(['v', 'o', 'm']);
  expect(reached('lines:operate')).toEqual(['o', 'm']);
  expect(reached('invoices:read')).toEqual(['m']);
  expect(['v', 'o', 'm', 'gone', null].filter((id) => mayFor(customer, 'data:buy', id))).toEqual([
    'm',
  ]);
  expect(mayFor(customer, 'billing:read', 'm')).toBe(false);
});

it('holds a view-only manager at viewer', () => {
  const held = user({ role: 'client', viewOnly: true, clientIds: ['m'], levels: { m: 'manager' } });
  expect(held.permissions).toEqual(['self:use', 'lines:read']);
});

it('adds only what a grant names, and only to a tech_admin', () => {
  const added = (role, grant) =>
    user({ role, grants: [grant] }).permissions.filter((each) => !may(user({ role }), each));
  expect(added('tech_admin', 'finance')).toEqual([
    'invoices:read',
    'billing:read',
    'billing:manage',
  ]);
  expect(added('tech_admin', 'field_work')).toEqual([
    'service:read',
    'service:top_up',
    'terminals:manage',
  ]);
  expect([...added('client', 'finance'), ...added('client', 'field_work')]).toEqual([]);
});

it('lets the system do everything but act as a person', () => {
  const system = systemPrincipal('Usage round');
  expect(ALL_PERMISSIONS.filter((permission) => !may(system, permission))).toEqual([]);
  expect(() => requireUser(system)).toThrow('Only a signed-in user');
});
