import { expect, it } from 'vitest';
import { ALL_PERMISSIONS, allowsFor, isWrite } from './permissions';
import { permissionsOfKey, scopeSchema } from './scopes';

const scopes = scopeSchema.options;
const maker = (fields) => ({ enabled: true, viewOnly: false, clientIds: [], ...fields });
const widestKey = (fields, clientId = null) =>
  permissionsOfKey({ scopes, clientId }, maker(fields));
const client = (level) => ({ role: 'client', clientIds: ['a'], levels: { a: level } });

it.each([
  { role: 'admin' },
  { role: 'tech_admin' },
  { role: 'tech_admin', grants: ['finance'] },
  { role: 'tech_admin', grants: ['field_work'] },
  client('manager'),
])('gives a key nothing that its maker lacks: %j', (fields) => {
  expect(widestKey(fields, 'a')).toContain('lines:operate');
  for (const clientId of [null, 'a', 'b']) {
    const beyond = widestKey(fields, clientId).filter(
      (permission) => !allowsFor(maker(fields), permission, clientId),
    );
    expect(beyond).toEqual([]);
  }
});

it('passes on a grant, but not the top-ups of Field work, whose limit is for each person', () => {
  expect(widestKey({ role: 'tech_admin', grants: ['finance'] })).toContain('billing:manage');
  const installers = widestKey({ role: 'tech_admin', grants: ['field_work'] });
  expect(installers).toContain('terminals:manage');
  expect(installers).not.toContain('service:top_up');
});

it('gives nothing to the key of someone who could not make it now', () => {
  const held = { ...client('manager'), viewOnly: true };
  for (const fields of [client('operator'), held, { role: 'admin', enabled: false }]) {
    expect(widestKey(fields, 'a')).toEqual([]);
  }
});

it('keeps users, keys and credentials from every scope, and writing from the read scope', () => {
  const admin = { role: 'admin' };
  expect(ALL_PERMISSIONS.filter((each) => !widestKey(admin).includes(each)).sort()).toEqual([
    'accounts:manage',
    'keys:manage',
    'keys:read',
    'team:manage',
    'team:read',
    'users:manage',
    'users:read',
  ]);
  const reads = permissionsOfKey({ scopes: ['read'], clientId: null }, maker(admin));
  expect(reads.filter(isWrite)).toEqual([]);
});
