import type { LucideIcon } from 'lucide-react';
import { createContext, lazy, use, type ComponentType } from 'react';
import type { Permission } from '#shared/access/permissions';

/** A link in the bar, which leads to the first of its pages and has a menu of them all. */
export type Area = 'fleet' | 'orders' | 'inventory' | 'billing';

/** `main` is a link of its own in the bar, and `account` an icon beside the user's address. */
export type Menu = 'main' | 'account' | Area;

/** Something that is started on a page. The New menu and Ctrl-K offer it. */
interface PageAction {
  label: string;
  order: number;
  permission: Permission;
  /** The page opens its dialog on arrival, through `useNewDialog`. */
  opensDialog?: boolean;
}

/** The first three are on the Configurations page. Each of the others is a hub of its own. */
export type HubSection = 'fleet' | 'products' | 'operations' | 'billing' | 'database';

export interface PageDeclaration {
  /** A route pattern. Ctrl-K offers every page whose path has no `:parameter`. */
  path: string;
  /** Its name in menus, on cards and in Ctrl-K. */
  title: string;
  /** That of the operation which the page opens on. A user without it is sent to the home page. */
  permission: Permission;
  /** Staff have the permission too, and another page for the same. */
  isForClients?: boolean;
  /** Shown on its card, and searched by Ctrl-K. */
  description?: string;
  icon?: LucideIcon;
  /** Lower orders come first. They go up in tens, to leave room between. */
  menus?: { menu: Menu; order: number; label?: string; isHiddenFromStaff?: boolean }[];
  action?: PageAction;
  card?: { section: HubSection; order: number; action?: string };
  Page: ComponentType;
}

interface LazyPage extends Omit<PageDeclaration, 'Page'> {
  /** Called when the page is first opened, so that its code is fetched only then. */
  load(): Promise<ComponentType>;
}

export function definePage({ load, ...page }: LazyPage): PageDeclaration {
  return { ...page, Page: lazy(async () => ({ default: await load() })) };
}

export const PagesContext = createContext<PageDeclaration[]>([]);

/** The pages that the signed-in user may open. */
export function usePages(): PageDeclaration[] {
  return use(PagesContext);
}
