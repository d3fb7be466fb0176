import pMap from 'p-map';
import type { Principal } from '#shared/access/principal';
import { invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { dateOf } from '#shared/statements/calendar';
import * as contracts from '#shared/statements/price-contracts';
import type { Attachment } from '#shared/statements/price-contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { commit, succeeds } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { loadMonths } from './month-store';
import { openMonthAfter } from './open-month';
import { periodOf } from './period';
import { requireActiveItem } from './price-routes';
import * as store from './rule-store';

const ALREADY_ATTACHED = 'This line already has this item';

function audit(
  caller: Principal,
  verb: 'attached' | 'ended' | 'removed',
  change: { before?: Attachment; after?: Attachment },
) {
  const subject = { type: 'line', id: (change.before ?? change.after)?.serviceLineNumber ?? '' };
  return auditWrite({ actor: actorOf(caller), action: `line.item_${verb}`, subject, ...change });
}

/** Why a monthly item cannot be charged beside those that the line has. */
async function clashOf(wanted: Attachment): Promise<string | null> {
  if (wanted.billing === 'one_off') return null;
  const running = (await store.listAttachments(wanted.serviceLineNumber)).filter(
    (each) =>
      each.billing === 'monthly' &&
      each.clientId === wanted.clientId &&
      (each.lastDay === null || each.lastDay >= wanted.firstDay),
  );
  if (running.some((each) => each.itemId === wanted.itemId)) return ALREADY_ATTACHED;
  const rival = wanted.replacesPlan && running.find((each) => each.replacesPlan);
  return rival ? `${rival.itemName} already replaces this line's plan price` : null;
}

async function checkBillable(day: string): Promise<void> {
  const { finalised } = await loadMonths();
  const open = openMonthAfter(finalised);
  const earliest = open && dateOf(periodOf(open, finalised[0]?.month, Date.now()).revisableFrom);
  if (earliest && day < earliest) {
    throw invalidField('firstDay', `Nothing before ${earliest} can be billed any more`);
  }
}

export const attachmentRoutes = [
  route(contracts.listAttachments, async (input) => {
    const { clients, linesByNumber } = await loadFleet();
    const named = (await store.listAttachments()).map((each) => ({
      ...each,
      nickname: linesByNumber.get(each.serviceLineNumber)?.nickname ?? null,
      clientName: clients.get(each.clientId)?.name ?? 'Deleted client',
    }));
    const found = filterBySearch(named, input.search, (each) => [
      each.serviceLineNumber,
      each.nickname,
      each.clientName,
      each.itemName,
    ]);
    return pageOf(
      sortBy(found, (each) => Date.parse(each.firstDay), 'desc'),
      input,
    );
  }),

  route(contracts.attachItem, async ({ serviceLineNumbers, ...fields }, caller) => {
    const { name: itemName, billing } = await requireActiveItem(fields.itemId);
    if (billing === 'one_off') {
      if (fields.replacesPlan) {
        throw invalidField('replacesPlan', "Only a monthly item can replace the plan's price");
      }
      await checkBillable(fields.firstDay);
    } else if (fields.quantity !== 1) {
      throw invalidField('quantity', 'A monthly item is attached once to a line');
    }

    const { linesByNumber } = await loadFleet();
    const attach = async (serviceLineNumber: string) => {
      const line = linesByNumber.get(serviceLineNumber);
      if (!line) return 'Service line not found';
      const { clientId } = line;
      if (!clientId) return 'This line has no client to charge';
      const after = { ...fields, serviceLineNumber, clientId, itemName, billing, lastDay: null };
      const clash = await clashOf(after);
      if (clash) return clash;
      const writes = [store.newAttachmentWrite(after), audit(caller, 'attached', { after })];
      return (await succeeds(commit(writes))) ? null : ALREADY_ATTACHED;
    };
    const results = await pMap(
      new Set(serviceLineNumbers),
      async (serviceLineNumber) => ({ serviceLineNumber, error: await attach(serviceLineNumber) }),
      { concurrency: 8 },
    );
    await announce(['statements']);
    return { results };
  }),

  route(contracts.endAttachment, async ({ lastDay, ...ref }, caller) => {
    const missing = notFound('Attached item');
    const before = await store.findAttachment(ref);
    if (!before) throw missing;
    if (before.billing === 'one_off') throw invalidField('lastDay', 'A one-off item has no end');
    if (lastDay < before.firstDay) {
      throw invalidField('lastDay', `The item cannot end before it starts, on ${before.firstDay}`);
    }
    if (before.lastDay && lastDay > before.lastDay) {
      throw invalidField('lastDay', `The item ends on ${before.lastDay}. Attach it again instead`);
    }
    const after = { ...before, lastDay };
    await commit([
      store.changedAttachmentWrite(after, missing),
      audit(caller, 'ended', { before, after }),
    ]);
    await announce(['statements']);
    return {};
  }),

  route(contracts.removeAttachment, async (ref, caller) => {
    const before = await store.findAttachment(ref);
    if (!before) throw notFound('Attached item');
    await commit([store.attachmentDeletion(ref), audit(caller, 'removed', { before })]);
    await announce(['statements']);
    return {};
  }),
];
