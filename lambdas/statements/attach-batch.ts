import * as z from 'zod';
import { attachItemCommand } from '#shared/batches/commands';
import { attachItem } from '#shared/statements/price-contracts';
import { defineBatchKind, namedLines } from '../batches/batch-kind';
import { requireLine } from '../lines/line-access';
import { ALREADY_ATTACHED, attachToLine, checkTerms } from './attach-item';

export const attachBatch = defineBatchKind({
  command: attachItemCommand,
  item: z.string(),
  permission: 'billing:manage',
  topics: attachItem.topics,
  labelOf: (serviceLineNumber) => serviceLineNumber,

  async plan(command, targets) {
    const { itemName } = await checkTerms(command);
    return { title: `Attach ${itemName}`, items: namedLines(targets) };
  },

  async prepare(command, principal) {
    const terms = await checkTerms(command);
    return async (serviceLineNumber, { isRepeat }) => {
      const line = await requireLine(principal, serviceLineNumber);
      const message = await attachToLine(line, terms, principal);
      if (!message || (message === ALREADY_ATTACHED && isRepeat)) return { status: 'succeeded' };
      return { status: message === ALREADY_ATTACHED ? 'skipped' : 'failed', message };
    };
  },
});
