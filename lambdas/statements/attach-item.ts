import type { Principal } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import { dateOf } from '#shared/statements/calendar';
import type { Attachment } from '#shared/statements/price-contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { commit, succeeds } from '../platform/dynamo';
import { loadMonths } from './month-store';
import { openMonthAfter } from './open-month';
import { periodOf } from './period';
import { requireActiveItem } from './price-routes';
import * as store from './rule-store';

type Terms = Omit<Attachment, 'serviceLineNumber' | 'clientId'>;

export const ALREADY_ATTACHED = 'This line already has this item';

export function attachmentAudit(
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

export async function checkBillable(field: string, day: string): Promise<void> {
  const { finalised } = await loadMonths();
  const open = openMonthAfter(finalised);
  const earliest = open && dateOf(periodOf(open, finalised[0]?.month, Date.now()).revisableFrom);
  if (earliest && day < earliest) {
    throw invalidField(field, `Nothing before ${earliest} can be billed any more`);
  }
}

export async function checkTerms(
  wanted: Omit<Terms, 'itemName' | 'billing' | 'lastDay'>,
): Promise<Terms> {
  const { itemId, firstDay, quantity, replacesPlan } = wanted;
  const { name: itemName, billing } = await requireActiveItem(itemId);
  if (billing === 'one_off') {
    if (replacesPlan) {
      throw invalidField('replacesPlan', "Only a monthly item can replace the plan's price");
    }
    await checkBillable('firstDay', firstDay);
  } else if (quantity !== 1) {
    throw invalidField('quantity', 'A monthly item is attached once to a line');
  }
  return { itemId, itemName, billing, firstDay, lastDay: null, quantity, replacesPlan };
}

/** Resolves to why the item was not attached, or to null if it was. */
export async function attachToLine(
  { serviceLineNumber, clientId }: Line,
  terms: Terms,
  caller: Principal,
): Promise<string | null> {
  if (!clientId) return 'This line has no client to charge';
  const after = { ...terms, serviceLineNumber, clientId };
  const clash = await clashOf(after);
  if (clash) return clash;
  const writes = [store.newAttachmentWrite(after), attachmentAudit(caller, 'attached', { after })];
  return (await succeeds(commit(writes))) ? null : ALREADY_ATTACHED;
}
