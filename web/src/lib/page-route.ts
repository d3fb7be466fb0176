import { type ComponentType } from 'react';
import type { Permission } from '#shared/access/permissions';

export interface PageRoute {
  path: string;
  /** A user without it is sent to the home page. */
  permission: Permission;
  Page: ComponentType;
}
