import pMap from 'p-map';
import { invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/statements/price-contracts';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { attachmentAudit, attachToLine, checkTerms } from './attach-item';
import * as store from './rule-store';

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
    const terms = await checkTerms(fields);
    const { linesByNumber } = await loadFleet();
    const attach = async (serviceLineNumber: string) => {
      const line = linesByNumber.get(serviceLineNumber);
      return line ? attachToLine(line, terms, caller) : 'Service line not found';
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
      attachmentAudit(caller, 'ended', { before, after }),
    ]);
    await announce(['statements']);
    return {};
  }),

  route(contracts.removeAttachment, async (ref, caller) => {
    const before = await store.findAttachment(ref);
    if (!before) throw notFound('Attached item');
    await commit([store.attachmentDeletion(ref), attachmentAudit(caller, 'removed', { before })]);
    await announce(['statements']);
    return {};
  }),
];
