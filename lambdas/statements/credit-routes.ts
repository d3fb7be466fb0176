import { isDeepStrictEqual } from 'node:util';
import Big from 'big.js';
import { conflict, invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { decimalsOf, toAmount } from '#shared/money/money';
import * as contracts from '#shared/statements/terms-contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requireClient } from '../clients/client-store';
import { commit, succeeds } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { checkBillable } from './attach-item';
import { credits } from './rule-store';
import { loadClientNames } from './terms-routes';

/** An amount is refused, not rounded, where the currency cannot express it. */
function exactAmount({ amount, currency }: contracts.Credit): string {
  if (!Intl.supportedValuesOf('currency').includes(currency)) {
    throw invalidField('currency', 'This is not a known currency');
  }
  const exact = toAmount(amount, currency);
  if (new Big(exact).eq(amount)) return exact;
  throw invalidField('amount', `An amount in ${currency} has ${decimalsOf(currency)} decimals`);
}

export const creditRoutes = [
  route(contracts.listCredits, async (input) => {
    const nameOf = await loadClientNames();
    const named = (await credits.list()).map((each) => ({
      ...each,
      clientName: nameOf(each.clientId),
    }));
    const found = filterBySearch(named, input.search, (each) => [each.clientName, each.reason]);
    return pageOf(
      sortBy(found, (each) => Date.parse(each.date), 'desc'),
      input,
    );
  }),

  route(contracts.addCredit, async (input, caller) => {
    const after = { ...input, amount: exactAmount(input) };
    await requireClient(after.clientId);
    await checkBillable('date', after.date);
    const subject = { type: 'credit', id: after.creditId };
    const audit = auditWrite({ actor: actorOf(caller), action: 'credit.added', subject, after });
    const isNew = await succeeds(commit([credits.add(after.creditId, after), audit]));
    if (!isNew && !isDeepStrictEqual(await credits.find(after.creditId), after)) {
      throw conflict(
        'This credit was already added with other details. Check the list of credits.',
      );
    }
    await announce(['statements']);
    return {};
  }),

  route(contracts.removeCredit, async ({ creditId }, caller) => {
    const before = await credits.find(creditId);
    if (!before) throw notFound('Credit');
    const subject = { type: 'credit', id: creditId };
    await commit([
      credits.write(creditId, null),
      auditWrite({ actor: actorOf(caller), action: 'credit.removed', subject, before }),
    ]);
    await announce(['statements']);
    return {};
  }),
];
