import * as z from 'zod';
import { seesClient } from '#shared/access/principal';
import {
  getAccountingExport,
  getInvoiceExports,
  listAccountingExports,
  makeAccountingExport,
  saveAccountingCodes,
  systemSchema,
  type System,
} from '#shared/accounting-export/contracts';
import { notFound } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requireInvoice } from '../invoices/invoice-store';
import { loadBillingProfiles } from '../organisation/billing-profile-store';
import { announce } from '../platform/events';
import { readLargeValue } from '../platform/large-value';
import { route } from '../platform/route';
import { accountingCodes, findExport, listExports, type StoredExport } from './export-store';
import { listWaiting, makeExport } from './make-export';

async function withFile(made: StoredExport) {
  return { ...made, csv: await readLargeValue(made.file.name, made.file.edition, z.string()) };
}

export const accountingExportRoutes = [
  route(listAccountingExports, async ({ system, ...paging }) => {
    const exports = await listExports(system);
    const profiles = [...(await loadBillingProfiles()).values()];
    return {
      ...pageOf(exports.toReversed(), paging),
      waiting: (await listWaiting(exports)).length,
      codes: await accountingCodes.get({ system }),
      taxes: [...new Set(profiles.map((profile) => profile.exemption?.kind ?? profile.taxRate))],
    };
  }),

  route(saveAccountingCodes, async ({ system, ...codes }, caller) => {
    await accountingCodes.change({ system }, (before) => {
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'accounting_export.codes_changed',
        subject: { type: 'accounting_export', id: system },
        before: before ?? undefined,
        after: codes,
      });
      return { row: codes, writes: [audit] };
    });
    await announce(['accounting-export']);
    return codes;
  }),

  route(makeAccountingExport, async ({ system, requestId }, caller) => {
    const made = await makeExport(system, requestId, caller);
    await announce(['accounting-export']);
    const waiting = await listWaiting(await listExports(system));
    return { ...(await withFile(made)), waiting: waiting.length };
  }),

  route(getAccountingExport, async ({ system, sequence }) => {
    const made = await findExport(system, sequence);
    if (!made) throw notFound('Export');
    return withFile(made);
  }),

  route(getInvoiceExports, async ({ invoiceId }, caller) => {
    if (!seesClient(caller, (await requireInvoice(invoiceId)).clientId)) throw notFound('Invoice');
    const holding = async (system: System) =>
      (await listExports(system))
        .filter((made) => made.invoiceIds.includes(invoiceId))
        .map((made) => ({ ...made, system }));
    return { exports: (await Promise.all(systemSchema.options.map(holding))).flat() };
  }),
];
