import { randomUUID } from 'node:crypto';

/** A line of its own, as these end and resume its service. */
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
  resumeService: on({}),
};
