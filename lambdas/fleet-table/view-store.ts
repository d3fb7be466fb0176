import * as z from 'zod';
import { requireUser, type Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { fold } from '#shared/api/search';
import { savedViewSchema, type SavedView } from '#shared/fleet-table/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { defineEntity } from '../platform/entity';

const MAX_VIEWS = 30;

const savedViews = defineEntity({
  name: "A user's saved views of the fleet table",
  pk: 'FLEET_VIEWS#{userId}',
  sk: 'VIEWS',
  schema: z.object({ userId: z.string(), version: z.int(), views: z.array(savedViewSchema) }),
  bound: `${MAX_VIEWS} views of 2,000 characters`,
});

export async function listViews(caller: Principal): Promise<SavedView[]> {
  const { userId } = requireUser(caller);
  return (await savedViews.get({ userId }))?.views ?? [];
}

/** Puts `view` in place of the one with this name. Null deletes it. */
export async function replaceView(caller: Principal, name: string, view: SavedView | null) {
  const { userId } = requireUser(caller);
  const saved = await savedViews.change({ userId }, async (stored, version) => {
    const others = (stored?.views ?? []).filter((each) => fold(each.name) !== fold(name));
    if (!view && others.length === (stored?.views.length ?? 0)) return null;
    const views = view ? [...others, view].sort((a, b) => a.name.localeCompare(b.name)) : others;
    if (views.length > MAX_VIEWS) {
      throw conflict(`You have ${MAX_VIEWS} saved views. Delete one first.`);
    }
    const audit = auditWrite({
      actor: actorOf(caller),
      action: view ? 'view.saved' : 'view.deleted',
      subject: { type: 'user', id: userId },
      after: { name },
    });
    return { row: { userId, version, views }, writes: [audit] };
  });
  return saved?.views ?? [];
}
