import { ApiError, invalidField } from '#shared/api/errors';
import * as contracts from '#shared/attention/contracts';
import { route } from '../platform/route';
import { listPossibleOwners, requireOwner } from '../users/owners';
import { loadBoard, ROW_KINDS } from './board';
import { acknowledge, assign, reopen } from './changes';
import { pageOfRows } from './rows';

function outcomeOf(rowIds: string[], { length: done }: unknown[]): contracts.RowsOutcome {
  return { done, gone: new Set(rowIds).size - done };
}

export const attentionRoutes = [
  route(contracts.listAttention, async (input, caller) => {
    if (input.kind !== 'all' && !ROW_KINDS.includes(input.kind)) {
      throw invalidField('kind', `Choose all, ${ROW_KINDS.join(', ')}`);
    }
    return pageOfRows(await loadBoard(caller), input);
  }),

  route(contracts.acknowledgeRow, async ({ rowId, ...input }, caller) => {
    const [noted] = await acknowledge(caller, [rowId], input);
    if (!noted) throw new ApiError(404, 'not_found', 'This no longer needs attention');
    return noted;
  }),

  route(contracts.acknowledgeRows, async ({ rowIds, ...input }, caller) =>
    outcomeOf(rowIds, await acknowledge(caller, rowIds, input)),
  ),

  route(contracts.reopenRow, async ({ rowId }, caller) => {
    await reopen(caller, rowId);
    return {};
  }),

  route(contracts.assignRows, async ({ rowIds, ownerId }, caller) =>
    outcomeOf(rowIds, await assign(caller, rowIds, await requireOwner(ownerId))),
  ),

  route(contracts.listOwners, async () => ({ items: await listPossibleOwners() })),
];
