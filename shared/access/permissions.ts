import * as z from 'zod';

export const roleSchema = z.enum(['client', 'tech_admin', 'admin']);
export type Role = z.infer<typeof roleSchema>;

const everyone = ['client', 'tech_admin', 'admin'] as const;
const staff = ['tech_admin', 'admin'] as const;
const admins = ['admin'] as const;

/** Who may do what. A client user's permissions reach the lines of their own clients only. */
const rolesByPermission = {
  'self:use': everyone,
  'lines:read': everyone,
  'lines:operate': everyone,
  'fleet:manage': staff,
  'clients:manage': staff,
  'configs:manage': staff,
  'pricing:manage': staff,
  'reports:read': staff,
  'requests:read': staff,
  'requests:manage': admins,
  'usage:manage': admins,
  'billing:manage': admins,
  'accounts:manage': admins,
  'users:manage': admins,
  'system:manage': admins,
} satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof rolesByPermission;

export function rolesWith(permission: Permission): readonly Role[] {
  return rolesByPermission[permission];
}

export function can(role: Role, permission: Permission): boolean {
  return rolesWith(permission).includes(role);
}

/** The role's permissions, less what a view-only client user gives up. */
export function allows(user: { role: Role; viewOnly: boolean }, permission: Permission): boolean {
  const isWithheld = user.viewOnly && !isStaff(user.role) && permission === 'lines:operate';
  return can(user.role, permission) && !isWithheld;
}

export function isStaff(role: Role): boolean {
  return role !== 'client';
}
