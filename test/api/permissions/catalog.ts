import { randomUUID } from 'node:crypto';

export const rows = {
  listProducts: ['finance'],
  syncProducts: ['finance'],
  listLineProducts: ['field-work'],
  getLinePackage: ['field-work', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  changePackage: [
    'admin',
    ({ portal }) => ({
      serviceLineNumber: portal.lines[14].serviceLineNumber,
      productId: 'demo-business-fixed-2tb-usd',
      recurringDataBlocks: [],
      applies: 'now',
      changeId: randomUUID(),
    }),
  ],
};
