import { seesClient } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { getInvoiceMail, listInvoiceMail, type MailGroup } from '#shared/invoice-mail/contracts';
import { requireInvoice } from '../invoices/invoice-store';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { hasMailSender } from '../platform/mail-sender';
import { route } from '../platform/route';
import { listMailRows } from './mail-rows';
import { findMailing, invoiceMailKey } from './mailing-store';

export const invoiceMailRoutes = [
  route(getInvoiceMail, async ({ invoiceId }, caller) => {
    const { clientId } = await requireInvoice(invoiceId);
    if (!seesClient(caller, clientId)) throw notFound('Invoice');
    return {
      mailing: await findMailing(invoiceMailKey(invoiceId)),
      billingEmails: (await findBillingProfile(clientId))?.billingEmails ?? [],
      canSendMail: hasMailSender(),
    };
  }),

  route(listInvoiceMail, async ({ show, search, ...paging }, caller) => {
    const rows = (await listMailRows()).filter((row) => seesClient(caller, row.clientId));
    const inGroup = (group: MailGroup) => rows.filter((row) => row.group === group);
    const found = filterBySearch(show ? inGroup(show) : rows, search, (row) => [
      row.number,
      row.clientName,
      ...(row.mailing?.to ?? []),
    ]);
    const counts = {
      problem: inGroup('problem').length,
      no_address: inGroup('no_address').length,
      ready: inGroup('ready').length,
      sent: inGroup('sent').length,
    };
    return { ...pageOf(found, paging), counts, canSendMail: hasMailSender() };
  }),
];
