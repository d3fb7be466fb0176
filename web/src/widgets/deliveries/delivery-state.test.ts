import { expect, it } from 'vitest';
import { deliveryState } from './delivery-state';

it('calls a message retried only while it is pending after a failure', () => {
  expect(deliveryState('pending', false).label).toBe('Queued');
  expect(deliveryState('pending', true).label).toBe('Retrying');
  expect(deliveryState('delivered', true).label).toBe('Delivered');
});
