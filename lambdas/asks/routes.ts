import pMap from 'p-map';
import {
  actingOn,
  idOf,
  may,
  outOfReach,
  seesAllClients,
  seesClient,
  type Principal,
} from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { titleOf, type Ask } from '#shared/asks/ask';
import * as contracts from '#shared/asks/contracts';
import { gigabytesOf } from '#shared/catalog/product';
import { actorOf } from '../audit/audit-log';
import { findProduct } from '../catalog/product-store';
import { requireClient } from '../clients/client-store';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { findLine } from '../lines/line-store';
import { route } from '../platform/route';
import {
  asksIn,
  canRead,
  digestOf,
  requireAsk,
  termsFor,
  type AskState,
  type StoredAsk,
} from './ask-store';
import { approve, decline, withdraw } from './decide';
import { post } from './post';
import { raiseAsk, siteOf } from './raise';

/** What the caller is told of a line's health. It comes from a layer above this one. */
type ReadVerdict = (line: Line, caller: Principal) => Promise<NonNullable<Ask['verdict']>>;

async function described(caller: Principal, ask: StoredAsk) {
  const line = ask.serviceLineNumber ? await findLine(ask.serviceLineNumber) : null;
  return {
    ...ask,
    ...termsFor(caller, ask),
    workflowId: may(caller, 'requests:read') ? ask.workflowId : undefined,
    isLineTheirs: !line || line.clientId === ask.clientId,
  };
}

/** Undefined while the line's product is not known. */
async function topUpSizeOf({ accountNumber, productId }: Line): Promise<number | undefined> {
  const product = productId ? await findProduct(accountNumber, productId) : null;
  if (!product) return undefined;
  if (!product.topUp) {
    throw conflict("This site's plan has no top-ups. Ask for a plan change instead.");
  }
  return gigabytesOf(product.topUp);
}

async function subjectOf(caller: Principal, input: contracts.NewAsk, readVerdict: ReadVerdict) {
  const { kind, clientId = '', siteName = '', address, kitId, count } = input;
  if (kind === 'new_site') {
    if (!seesClient(caller, clientId)) throw outOfReach(caller, clientId, 'Client');
    await requireClient(clientId);
    return { clientId, serviceLineNumber: null, siteName, address, kitId };
  }
  const line = await requireLine(caller, input.serviceLineNumber ?? '');
  const blockGb = kind === 'top_up' ? await topUpSizeOf(line) : undefined;
  const verdict = kind === 'fault' ? await readVerdict(line, caller) : undefined;
  return {
    ...siteOf(line),
    address: kind === 'move' ? address : undefined,
    count: kind === 'top_up' ? count : undefined,
    blockGb,
    verdict: verdict && { headline: verdict.headline, evidence: verdict.evidence },
  };
}

async function visibleAsks(caller: Principal, state: AskState, clientId: string | undefined) {
  const limit = state === 'closed' ? contracts.CLOSED_ASKS_LISTED : undefined;
  const owners = clientId ? [clientId] : (caller.clientIds ?? [undefined]);
  const lists = await pMap(
    owners.filter((owner) => seesClient(caller, owner ?? null)),
    (owner) => asksIn(state, owner, limit),
    { concurrency: 8 },
  );
  const visible = lists.flat().filter((ask) => canRead(caller, ask));
  const isPartial = lists.some((list) => list.length === limit);
  return { all: sortBy(visible, (ask) => ask.updatedAt, 'desc'), isPartial };
}

/** Staff answer a customer, and an admin answers other staff. */
function sideOf(caller: Principal, ask: StoredAsk) {
  const isProvider = ask.isInternal ? may(caller, 'requests:manage') : seesAllClients(caller);
  return isProvider ? 'provider' : 'asker';
}

export const askRoutes = (readVerdict: ReadVerdict) => [
  route(contracts.createAsk, async (input, caller) => {
    const { requestId, kind, note } = input;
    const isInternal = seesAllClients(caller);
    if (kind === 'other' && !isInternal) throw invalidField('kind', 'Choose what you need');
    const subject = await subjectOf(caller, input, readVerdict);
    const ask = await raiseAsk(actorOf(actingOn(caller, subject)), {
      ...subject,
      askId: digestOf([idOf(caller), requestId]),
      digest: digestOf(input),
      kind,
      note,
      isInternal,
    });
    return described(caller, ask);
  }),

  route(contracts.listAsks, async ({ state, clientId, search, ...paging }, caller) => {
    const { all, isPartial } = await visibleAsks(caller, state, clientId);
    const found = filterBySearch(all, search, (ask) => [
      titleOf(ask),
      ask.clientName,
      ask.serviceLineNumber,
      ask.askedBy,
    ]);
    return { ...pageOf(found, paging), isPartial };
  }),

  route(contracts.getAsk, async ({ askId }, caller) =>
    described(caller, await requireAsk(caller, askId)),
  ),

  route(contracts.replyToAsk, async ({ askId, requestId, text }, caller) => {
    const stored = await requireAsk(caller, askId);
    const side = sideOf(caller, stored);
    const actor = actorOf(actingOn(caller, stored));
    const messageId = digestOf([idOf(caller), requestId]);
    const ask = await post(actor, askId, { verb: 'replied', messageId, side, text });
    return described(caller, ask);
  }),

  route(contracts.withdrawAsk, async ({ askId }, caller) => {
    const stored = await requireAsk(caller, askId);
    if (seesAllClients(caller) && !stored.isInternal) {
      throw conflict('Only the client can withdraw its request. An admin can decline it.');
    }
    return described(caller, await withdraw(actingOn(caller, stored), askId));
  }),

  route(contracts.approveAsk, async (approval, caller) =>
    described(caller, await approve(caller, approval)),
  ),

  route(contracts.declineAsk, async ({ askId, reason }, caller) =>
    described(caller, await decline(caller, askId, reason)),
  ),
];
