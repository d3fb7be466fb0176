import { listFindings } from '#shared/reconciliation/contracts';
import { syncInvoices } from '../../support/reconciliation';

const findings = new WeakMap();

/** Some of the fixture's lines have no client, so its invoices have findings. */
async function storedFinding({ portal }) {
  if (!findings.has(portal)) {
    const { month } = await syncInvoices(portal);
    const { items } = await portal.admin(listFindings, { month, kind: 'no_client' });
    findings.set(portal, items[0]);
  }
  return findings.get(portal);
}

function fieldsOfFinding(names, others = {}) {
  return async (fixture) => {
    const finding = await storedFinding(fixture);
    return { ...Object.fromEntries(names.map((name) => [name, finding[name]])), ...others };
  };
}

export const rows = {
  listStarlinkInvoices: ['finance'],
  getStarlinkInvoice: ['finance', fieldsOfFinding(['invoiceId'])],
  getReconciliation: ['finance'],
  listFindings: ['finance', fieldsOfFinding(['month'])],
  listMargins: ['finance', fieldsOfFinding(['month'])],
  acceptFinding: [
    'finance',
    fieldsOfFinding(['month', 'findingId', 'amount'], { note: 'A spare' }),
  ],
  reopenFinding: ['finance', fieldsOfFinding(['month', 'findingId'])],
  syncStarlinkInvoices: ['finance'],
};
