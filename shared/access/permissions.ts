import * as z from 'zod';

export const roleSchema = z.enum(['client', 'tech_admin', 'admin']);
export type Role = z.infer<typeof roleSchema>;

const everyone = ['client', 'tech_admin', 'admin'] as const;
const staff = ['tech_admin', 'admin'] as const;
const admins = ['admin'] as const;

const reads = (roles: readonly Role[]) => ({ roles, writes: false });
const writes = (roles: readonly Role[]) => ({ roles, writes: true });

/** Who may do what. A client user's permissions reach the lines of their own clients only. */
const PERMISSIONS = {
  'self:use': reads(everyone),
  'lines:read': reads(everyone),
  'lines:operate': writes(everyone),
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
  finance: ['billing:read', 'billing:manage'],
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
}

function isGranted({ role, grants = [] }: Holder, permission: Permission): boolean {
  return role === 'tech_admin' && grants.some((grant) => GRANTS[grant].includes(permission));
}

/** Those of the role and the grants, less every one that writes for a view-only client user. */
export function allows(user: Holder, permission: Permission): boolean {
  const isWithheld = user.viewOnly && !isStaff(user.role) && isWrite(permission);
  return (can(user.role, permission) || isGranted(user, permission)) && !isWithheld;
}

export function isStaff(role: Role): boolean {
  return role !== 'client';
}
