import { expect, it } from 'vitest';
import { sentMessageSchema } from './messages';

const move = {
  type: 'address_change',
  requestId: 'a',
  serviceLineNumber: 'SL-1',
  address: 'Mutare',
};
const problemsOf = (changes) =>
  sentMessageSchema.safeParse({ ...move, ...changes }).error.issues.map((issue) => issue.message);

it.each([
  [{ requestId: 12345 }, { requestId: '12345' }],
  [
    { type: 'Address Change', priority: '3' },
    { type: 'address_change', priority: 3 },
  ],
  [
    { latitude: '-17.8', longitude: `31°6'E` },
    { latitude: -17.8, longitude: 31.1 },
  ],
  [
    { latitude: '-18.97, 32.67', longitude: '' },
    { latitude: -18.97, longitude: 32.67 },
  ],
  [
    { latitude: '', longitude: ' ', priority: '' },
    { latitude: null, longitude: null, priority: null },
  ],
  [
    { type: 'unlocking', action: '', productId: '', recurringDataBlocks: '' },
    { action: null, productId: null, recurringDataBlocks: null },
  ],
  [
    { type: 'unlocking', recurringDataBlocks: [{ productId: 'b', count: '2' }] },
    { recurringDataBlocks: [{ productId: 'b', count: 2 }] },
  ],
])('reads %j', (sent, read) => {
  expect(sentMessageSchema.parse({ ...move, ...sent })).toMatchObject(read);
});

it('refuses what has no single reading', () => {
  expect(problemsOf({ requestId: 2 ** 60 })).toEqual([
    'Request ID must be sent as text, in quotes',
  ]);
  expect(problemsOf({ latitude: '-18.97, 32.67', longitude: 30 })).toEqual([
    'Latitude must be a number from -90 to 90',
  ]);
});
