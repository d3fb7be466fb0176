import { expect, it } from 'vitest';
import { matcher } from './match';

const invoice = (clientId, number, balance) => ({ clientId, number, balance, currency: 'USD' });
const match = matcher({
  invoices: [
    invoice('acme', 'INV-0012', '100.00'),
    invoice('acme', 'INV-0013', '50.00'),
    invoice('birch', 'INV-0014', '100.00'),
    invoice('birch', 'INV-0015', '0.00'),
  ],
  names: [
    { clientId: 'acme', name: 'Acme Café' },
    { clientId: 'birch', name: 'Birch Mill' },
  ],
});

it.each([
  ['paying inv0012', '30', 'matched acme INV-0012'],
  ['INV 0013,INV-0012', '150', 'matched acme INV-0013 INV-0012'],
  ['ACME CAFE LTD', '150', 'matched acme INV-0012 INV-0013'],
  ['Birch Mill', '100', 'matched birch INV-0014'],
  ['Birch Mill', '7', 'doubtful birch'],
  ['Birch Mill INV-0012', '100', 'doubtful acme INV-0012'],
  ['INV-0015', '100', 'doubtful birch INV-0015'],
  ['Transfer', '50', 'doubtful acme INV-0013'],
  ['Transfer', '100', 'unmatched'],
  ['INV-00123', '7', 'unmatched'],
  ['INV-0012 INV-0014', '200', 'unmatched'],
])('takes "%s" for %s as %s', (text, amount, expected) => {
  const { state, clientId, invoices } = match({ text, amount, currency: 'USD', date: '' });
  expect([state, clientId, ...invoices.map(({ number }) => number)].join(' ').trim()).toBe(
    expected,
  );
});
