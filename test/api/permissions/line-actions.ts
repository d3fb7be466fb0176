import { randomUUID } from 'node:crypto';
import { endService } from '#shared/line-actions/contracts';

/** A line of its own, as these change and end its service. */
const on = (fields, who = 'admin') => [
  who,
  ({ portal }) => ({
    serviceLineNumber: portal.lines[20].serviceLineNumber,
    purchaseId: randomUUID(),
    ...fields,
  }),
];

export const rows = {
  getLinePlan: on({ purchaseId: undefined }, 'field-work'),
  previewLineCommand: [
    'field-work',
    ({ portal }) => ({
      serviceLineNumbers: [portal.lines[20].serviceLineNumber],
      command: { type: 'top_up', count: 1 },
    }),
  ],
  topUpLine: on({ count: 1 }, 'field-work'),
  setRecurringData: on({ blocks: [{ productId: 'demo-local-priority-50gb-block-usd', count: 1 }] }),
  setOverage: on({ isOptedIn: true }),
  renameLine: ['own-buy', ({ serviceLineNumber }) => ({ serviceLineNumber, nickname: 'Renamed' })],
  endService: on({ endNow: false }),
  resumeService: [
    'admin',
    async ({ portal }) => {
      const { serviceLineNumber } = portal.lines[16];
      await portal.admin(endService, { serviceLineNumber, endNow: false });
      return { serviceLineNumber, purchaseId: randomUUID() };
    },
  ],
};
