import * as z from 'zod';

export const roleSchema = z.enum(['client', 'tech_admin', 'admin']);
export type Role = z.infer<typeof roleSchema>;

const everyone = ['client', 'tech_admin', 'admin'] as const;
const staff = ['tech_admin', 'admin'] as const;
const admins = ['admin'] as const;
const clientsAndAdmins = ['client', 'admin'] as const;

/** What a client user is for one client, lowest first. Each level includes those before it. */
export const levelSchema = z.enum(['viewer', 'operator', 'manager']);
export type Level = z.infer<typeof levelSchema>;

/** `level` is the lowest at which a client user has the permission. */
function reads(roles: readonly Role[], level: Level = 'viewer') {
  return { roles, level, writes: false };
}

function writes(roles: readonly Role[], level: Exclude<Level, 'viewer'> = 'manager') {
  return { roles, level, writes: true };
}

/** Who may do what. A client user's permissions reach the lines of their own clients only. */
const PERMISSIONS = {
  'self:use': reads(everyone),
  'lines:read': reads(everyone),
  'lines:operate': writes(everyone, 'operator'),
  /** Service requests and fault reports. */
  'asks:make': writes(everyone, 'operator'),
  /** Buying at the client's own price, within the limits that staff set. */
  'data:buy': writes(clientsAndAdmins, 'manager'),
  /** A client's invoices, credit notes, balance and statement of account. Never a cost. */
  'invoices:read': reads(clientsAndAdmins, 'manager'),
  /** The names and tags of a client's sites. */
  'sites:manage': writes(clientsAndAdmins, 'manager'),
  /** A client's users, who of them gets which notices, and what they did. */
  'team:read': reads(everyone, 'manager'),
  'team:manage': writes(everyone, 'manager'),
  'keys:read': reads(everyone, 'manager'),
  'keys:manage': writes(everyone, 'manager'),
  'fleet:read': reads(staff),
  'fleet:manage': writes(staff),
  'clients:read': reads(staff),
  'clients:manage': writes(staff),
  'configs:read': reads(staff),
  'configs:manage': writes(staff),
  'pricing:read': reads(staff),
  'pricing:manage': writes(staff),
  'reports:read': reads(staff),
  'requests:read': reads(staff),
  'requests:manage': writes(admins),
  'usage:read': reads(admins),
  'usage:manage': writes(admins),
  /** Statements, and what Starlink charges. */
  'billing:read': reads(admins),
  'billing:manage': writes(admins),
  /** A line's package, terminals and prices at Starlink. */
  'service:read': reads(admins),
  'service:buy': writes(admins),
  /** Without `service:buy`, only within the user's limit. */
  'service:top_up': writes(admins),
  'service:end': writes(admins),
  'terminals:manage': writes(admins),
  'accounts:manage': writes(admins),
  'users:read': reads(admins),
  'users:manage': writes(admins),
  'system:read': reads(admins),
  'system:manage': writes(admins),
};

export type Permission = keyof typeof PERMISSIONS;

export const grantSchema = z.enum(['finance', 'field_work']);
export type Grant = z.infer<typeof grantSchema>;

/** What an admin can add to a tech_admin. A permission that is not named here stays with its roles. */
const GRANTS: Record<Grant, readonly Permission[]> = {
  finance: ['invoices:read', 'billing:read', 'billing:manage'],
  field_work: ['service:read', 'service:top_up', 'terminals:manage'],
};

export function grantsWith(permission: Permission): Grant[] {
  return grantSchema.options.filter((grant) => GRANTS[grant].includes(permission));
}

function isPermission(name: string): name is Permission {
  return Object.hasOwn(PERMISSIONS, name);
}

export const ALL_PERMISSIONS = Object.keys(PERMISSIONS).filter(isPermission);

export function rolesWith(permission: Permission): readonly Role[] {
  return PERMISSIONS[permission].roles;
}

export function isWrite(permission: Permission): boolean {
  return PERMISSIONS[permission].writes;
}

function can(role: Role, permission: Permission): boolean {
  return rolesWith(permission).includes(role);
}

interface Holder {
  role: Role;
  viewOnly: boolean;
  grants?: readonly Grant[];
  clientIds?: readonly string[];
  levels?: Readonly<Record<string, Level>>;
}

export function levelNeededFor(permission: Permission): Level {
  return PERMISSIONS[permission].level;
}

export function levelAllows(level: Level, permission: Permission): boolean {
  const rankOf = (each: Level) => levelSchema.options.indexOf(each);
  return rankOf(level) >= rankOf(levelNeededFor(permission));
}

/** The level that a user was given for one of their clients. */
export function givenLevel({ levels }: Pick<Holder, 'levels'>, clientId: string): Level {
  return levels?.[clientId] ?? 'operator';
}

/** The level that counts: an admin's view-only switch holds a user at viewer for every client. */
export function levelOf(user: Holder, clientId: string): Level {
  return user.viewOnly ? 'viewer' : givenLevel(user, clientId);
}

function levelsOf(user: Holder): Level[] {
  const { clientIds = [], viewOnly } = user;
  if (clientIds.length === 0) return [viewOnly ? 'viewer' : 'operator'];
  return clientIds.map((clientId) => levelOf(user, clientId));
}

function isGranted({ role, grants = [] }: Holder, permission: Permission): boolean {
  return role === 'tech_admin' && grants.some((grant) => GRANTS[grant].includes(permission));
}

/** By the role and the grants, and for a client user by their level with any of their clients. */
export function allows(user: Holder, permission: Permission): boolean {
  if (isStaff(user.role)) return can(user.role, permission) || isGranted(user, permission);
  return can(user.role, permission) && levelsOf(user).some((each) => levelAllows(each, permission));
}

/** As `allows`, about one client. Null stands for lines without a client. */
export function allowsFor(user: Holder, permission: Permission, clientId: string | null): boolean {
  if (isStaff(user.role)) return allows(user, permission);
  if (clientId === null || !user.clientIds?.includes(clientId)) return false;
  return allows({ ...user, clientIds: [clientId] }, permission);
}

/** Nobody hands out what they lack, so a Tech Admin, who may not buy, makes no manager. */
export function mayGiveLevel(user: Holder, level: Level, clientId: string): boolean {
  const given = ALL_PERMISSIONS.filter((each) => can('client', each) && levelAllows(level, each));
  return given.every((permission) => allowsFor(user, permission, clientId));
}

export function isStaff(role: Role): boolean {
  return role !== 'client';
}
