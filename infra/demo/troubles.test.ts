import { expect, it } from 'vitest';
import { addDemoAccount } from '../simulator/demo/fleet';
import { lines } from '../simulator/records';
import { Store } from '../simulator/store';
import { optMostOut } from './troubles';

it('leaves two of 120 lines opted in to overage', () => {
  const store = new Store(null);
  addDemoAccount(store, 'Example', 120, Date.UTC(2027, 4, 20));
  optMostOut({ store });
  const fleet = lines(store).all();
  expect(fleet.flatMap((line, position) => (line.optInProductId ? position : []))).toEqual([
    33, 93,
  ]);
});
