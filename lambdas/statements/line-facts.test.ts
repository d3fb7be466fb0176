import { expect, it, vi } from 'vitest';
import { blankLine } from '../lines/merge-line';
import { findSharedPools, withOwnBlocks } from './line-facts';
import { periodOf } from './period';

vi.mock('./run-store', () => {
  const payers = new Map();
  const claimSharedBlock = async (blockId, claimant) =>
    payers.set(blockId, payers.get(blockId) ?? claimant).get(blockId);
  return { claimSharedBlock };
});

vi.mock('../usage/usage-store', () => {
  const inPools = (...ids) => ({ newest: { blocks: ids.map((poolId) => ({ poolId })) } });
  const shards = [[inPools('both', null), { newest: null }], [inPools('one', 'one', 'both', null)]];
  return { packedShards: () => shards.map((entries) => ({ unpack: () => entries })) };
});

const cycleOf = (start, end, blocks) => ({
  start: Date.parse(start),
  end: Date.parse(end),
  blocks,
});
const assigned = [{ clientId: 'a', from: '2027-01-01', to: null }];

async function paidBy(number, cycles, assignments = assigned) {
  const line = { ...blankLine('A', number, 0), assignments };
  const period = periodOf('2027-04', '2027-03', Date.parse('2027-05-01'));
  const own = await withOwnBlocks(line, cycles, period, await findSharedPools([line]));
  return own.map((cycle) => cycle.blocks.map((block) => block.blockId));
}

it.each([
  ['that several lines drew on', { blockId: 'drawn', isShared: true }],
  ['of a pool that several lines report', { blockId: 'pooled', poolId: 'both' }],
])('leaves a block %s with one line that has a client, the same each time', async (_, block) => {
  const cycles = [cycleOf('2027-03-01', '2027-04-01', [block, { blockId: 'own', poolId: 'one' }])];
  expect(await paidBy('SL-0', cycles, [])).toEqual([['own']]);
  expect(await paidBy('SL-1', cycles)).toEqual([[block.blockId, 'own']]);
  expect(await paidBy('SL-2', cycles)).toEqual([['own']]);
  expect(await paidBy('SL-1', cycles)).toEqual([[block.blockId, 'own']]);
});

it('leaves a block that two cycles report with the first, unless it was bought again', async () => {
  const lasting = { blockId: 'lasting', startDate: '2027-03-20' };
  const cycles = [
    cycleOf('2027-03-01', '2027-04-01', [lasting, { blockId: 'monthly', startDate: '2027-03-01' }]),
    cycleOf('2027-04-01', '2027-05-01', [lasting, { blockId: 'monthly', startDate: '2027-04-01' }]),
  ];
  expect(await paidBy('SL-1', cycles)).toEqual([['lasting', 'monthly'], ['monthly']]);
});
