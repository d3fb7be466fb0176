import { randomUUID } from 'node:crypto';

/** A line of its own, as these end and resume its service. */
const on = (fields) => [
  'admin',
  ({ portal }) => ({
    serviceLineNumber: portal.lines[20].serviceLineNumber,
    purchaseId: randomUUID(),
    ...fields,
  }),
];

export const rows = {
  getLinePlan: on({ purchaseId: undefined }),
  previewLineCommand: [
    'admin',
    ({ portal }) => ({
      serviceLineNumbers: [portal.lines[20].serviceLineNumber],
      command: { type: 'top_up', count: 1 },
    }),
  ],
  topUpLine: on({ count: 1 }),
  setRecurringData: on({ blocks: [{ productId: 'demo-local-priority-50gb-block-usd', count: 1 }] }),
  setOverage: on({ isOptedIn: true }),
  renameLine: on({ nickname: 'Renamed' }),
  endService: on({ endNow: false }),
  resumeService: on({}),
};
