import { expect, it, vi } from 'vitest';
import { withOwnBlocks } from './line-facts';
import { periodOf } from './period';

vi.mock('./run-store', () => {
  const payers = new Map();
  const claimSharedBlock = async (blockId, claimant) =>
    payers.set(blockId, payers.get(blockId) ?? claimant).get(blockId);
  return { claimSharedBlock };
});

it('leaves a shared block with one line that has a client, and the same one each time', async () => {
  const blocks = [
    { blockId: 'pool', isShared: true },
    { blockId: 'own', isShared: false },
  ];
  const cycle = { start: Date.parse('2027-03-01'), end: Date.parse('2027-04-01'), blocks };
  const assigned = [{ clientId: 'a', from: '2027-01-01', to: null }];
  const blocksOf = async (serviceLineNumber, assignments = assigned) => {
    const period = periodOf('2027-03', undefined, cycle.end);
    const [own] = await withOwnBlocks({ serviceLineNumber, assignments }, [cycle], period);
    return own.blocks.map((block) => block.blockId);
  };
  expect(await blocksOf('SL-0', [])).toEqual(['own']);
  expect(await blocksOf('SL-1')).toEqual(['pool', 'own']);
  expect(await blocksOf('SL-2')).toEqual(['own']);
  expect(await blocksOf('SL-1')).toEqual(['pool', 'own']);
});
