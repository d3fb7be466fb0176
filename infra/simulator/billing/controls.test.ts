import { beforeEach, expect, it } from 'vitest';
import { addDemoAccount } from '../demo/fleet';
import { lines } from '../records';
import { Store } from '../store';
import { setUsage } from '../usage/controls';
import * as controls from './controls';

const NOW = Date.UTC(2027, 4, 20);
const plan = controls.meteredPlan('office', 'Office', 500, 100);
let store: Store;
let accountNumber = '';
let serviceLineNumber = '';

const newest = (now = NOW) => controls.invoicesOf(store, accountNumber, now).at(-1);
const newestId = () => newest()?.invoiceId ?? '';

beforeEach(() => {
  store = new Store(null);
  ({ accountNumber } = addDemoAccount(store, 'Example', 1, NOW));
  serviceLineNumber = lines(store).all()[0]?.serviceLineNumber ?? '';
  const { productReferenceId: productId } = controls.addProduct(store, plan);
  controls.setBillDay(store, accountNumber, 1);
  controls.restartLine(store, serviceLineNumber, { productId, at: Date.UTC(2027, 0) });
  setUsage(store, serviceLineNumber, {});
});

it('plants each kind of error in an invoice', () => {
  const totalWith = (error: Parameters<typeof controls.plantInvoiceError>[2]) => {
    controls.plantInvoiceError(store, newestId(), error);
    return newest()?.amount;
  };
  expect(totalWith({ kind: 'repriced', serviceLineNumber, unitPrice: 510 })).toBe(510);
  expect(totalWith({ kind: 'requantified', serviceLineNumber, quantity: 2 })).toBe(1020);
  expect(totalWith({ kind: 'extra', line: { unitPrice: 349 } })).toBe(1369);
  expect(totalWith({ kind: 'missing', serviceLineNumber })).toBe(349);
});

it('pays an invoice on its due date, unless it is left unpaid', () => {
  expect(newest(Date.UTC(2027, 4, 6))).toMatchObject({ status: 'DueSoon', dueAmount: 500 });
  expect(newest()).toMatchObject({ status: 'Paid', dueAmount: 0 });
  controls.setInvoiceState(store, newestId(), 'unpaid');
  expect(newest()).toMatchObject({ status: 'Overdue', dueAmount: 500 });
});

it('leaves an invoice as it was when usage is revised after it', () => {
  const counted = { priorityGB: 120, optInPriorityGB: 120 };
  controls.reviseUsage(store, serviceLineNumber, '2027-04-10', counted, NOW);
  expect([newest()?.amount, newest(Date.UTC(2027, 5))?.amount]).toEqual([500, 510]);
});
