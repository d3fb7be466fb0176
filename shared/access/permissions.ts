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
  'service:end': writes(admins),
  'terminals:manage': writes(admins),
  'accounts:manage': writes(admins),
  'users:read': reads(admins),
  'users:manage': writes(admins),
  'system:read': reads(admins),
  'system:manage': writes(admins),
};

export type Permission = keyof typeof PERMISSIONS;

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

export function can(role: Role, permission: Permission): boolean {
  return rolesWith(permission).includes(role);
}

/** The role's permissions, less every one that writes if this is a view-only client user. */
export function allows(user: { role: Role; viewOnly: boolean }, permission: Permission): boolean {
  const isWithheld = user.viewOnly && !isStaff(user.role) && isWrite(permission);
  return can(user.role, permission) && !isWithheld;
}

export function isStaff(role: Role): boolean {
  return role !== 'client';
}
