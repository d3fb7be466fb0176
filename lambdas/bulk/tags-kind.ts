import { conflict, invalidField } from '#shared/api/errors';
import { bulkCommands } from '#shared/bulk/commands';
import { changeTags, MAX_TAGS, type TagChange } from '#shared/fleet/line-details';
import { actorOf } from '../audit/audit-log';
import { requireLine } from '../lines/line-access';
import { detailsOf, setLineDetails } from '../lines/line-details';
import { defineBulkKind } from './bulk-kind';
import { CHANGED_HANDS } from './line-order';
import type { Effect } from './preview';

function effectOf(before: string[], change: TagChange): Effect {
  const after = changeTags(before, change);
  if (after.join() === before.join()) return { skipReason: 'Already as asked' };
  if (after.length > MAX_TAGS) return { skipReason: `A line has at most ${MAX_TAGS} tags` };
  return { text: after.length > 0 ? `Tagged ${after.join(', ')}` : 'Left without tags' };
}

export const tagsKind = defineBulkKind({
  command: bulkCommands.changeTags,
  topics: ['lines'],

  async plan(command) {
    if (command.add.length + command.remove.length === 0) {
      throw invalidField('command', 'Name a tag to add or remove');
    }
    return { title: 'Change tags', effectsOf: (line) => [effectOf(detailsOf(line).tags, command)] };
  },

  async run(command, { serviceLineNumber, clientId }, principal, { isRepeat }) {
    const before = await requireLine(principal, serviceLineNumber);
    const after = await setLineDetails(serviceLineNumber, actorOf(principal), ({ tags }, line) => {
      if (line.clientId !== clientId) throw conflict(CHANGED_HANDS);
      return { tags: changeTags(tags, command) };
    });
    const isUnchanged = after.version === before.version && !isRepeat;
    return isUnchanged
      ? { status: 'skipped', message: 'Already as asked' }
      : { status: 'succeeded', clientId };
  },
});
