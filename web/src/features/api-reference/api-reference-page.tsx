import { useMemo } from 'react';
import * as z from 'zod';
import { API_PREFIX } from '#shared/api/operation';
import { filterBySearch } from '#shared/api/search';
import { getOpenApi } from '#shared/system/contracts';
import { useAddressState } from '../../lib/address-state';
import { config } from '../../lib/config';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { operationsIn, type DescribedOperation } from './document';
import { OperationEntry } from './operation-entry';

const addressSchema = z.object({ search: z.string().catch('') });

const rootOf = ({ path }: DescribedOperation) => `/${path.split('/')[1]}`;

function Operations({ document, search }: { document: unknown; search: string }) {
  const all = useMemo(() => operationsIn(document), [document]);
  const found = filterBySearch(all, search, (each) => [
    each.method,
    each.path,
    each.summary,
    each.operationId,
  ]);
  if (found.length === 0) return <p className="text-muted">No operations match</p>;
  return [...new Set(found.map(rootOf))].sort().map((root) => (
    <Card key={root} title={root}>
      <div className="divide-y">
        {found
          .filter((operation) => rootOf(operation) === root)
          .map((operation) => (
            <OperationEntry key={operation.operationId} operation={operation} />
          ))}
      </div>
    </Card>
  ));
}

export function ApiReferencePage() {
  const [{ search }, update] = useAddressState(addressSchema);
  const document = useRead(getOpenApi, {});
  const base = (config().apiOrigin || location.origin) + API_PREFIX;
  return (
    <Page
      title="API Reference"
      description="Send an API key as “Authorization: Bearer”. Amounts are decimal strings. A webhook's message is an item of GET /events."
      actions={
        <a href={base + getOpenApi.path} className="py-1 text-accent hover:underline">
          OpenAPI document
        </a>
      }
    >
      <div className="flex flex-wrap items-center justify-between gap-2">
        <SearchBox
          value={search}
          onChange={(text) => update({ search: text })}
          placeholder="Search operations..."
        />
        <CopyId id={base} />
      </div>
      <QueryState query={document} errorTitle="Failed to load the reference">
        {(loaded) => <Operations document={loaded} search={search} />}
      </QueryState>
    </Page>
  );
}
