import { expect, it } from 'vitest';
import { addRouterConfig, routerConfigs } from './router-endpoints';
import { Store } from './store';

it('gives a new config an id of its own after another was deleted', () => {
  const store = new Store(null);
  const add = (nickname) =>
    addRouterConfig(store, { accountNumber: 'ACC-1', nickname, routerConfigJson: '{}' });
  const first = add('First');
  add('Second');
  routerConfigs(store).delete(first.configId);
  add('Third');
  const kept = routerConfigs(store).all();
  expect(kept.map(({ nickname }) => nickname)).toEqual(['Second', 'Third']);
});
