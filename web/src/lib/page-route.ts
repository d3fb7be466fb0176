import { lazy, type ComponentType } from 'react';
import type { Permission } from '#shared/access/permissions';

export interface PageRoute {
  path: string;
  /** A user without it is sent to the home page. */
  permission: Permission;
  Page: ComponentType;
}

/** A page whose code is fetched when it is first opened. */
export function lazyPage(
  path: string,
  permission: Permission,
  load: () => Promise<ComponentType>,
): PageRoute {
  return { path, permission, Page: lazy(async () => ({ default: await load() })) };
}
