import { getPriceItemUses } from '#shared/pricing/contracts';
import { formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';

function counted(count: number, label: string): string[] {
  return count > 0 ? [`${label}: ${formatCount(count)}`] : [];
}

/** What is priced by the item, and what the change would do to it. */
export function ItemUses({ itemId, consequence }: { itemId: string; consequence: string }) {
  const query = useRead(getPriceItemUses, { itemId }, { staleMs: 0 });
  return (
    <QueryState query={query} errorTitle="What uses this item could not be checked">
      {({ products, clientPriceCount, lineCount, formerLineCount }) => {
        const uses = [
          ...products.map((name) => `The price of ${name}`),
          ...counted(lineCount, 'Lines that it is attached to'),
          ...counted(formerLineCount, 'Lines that it was attached to'),
          ...counted(clientPriceCount, 'Clients with their own price for it'),
        ];
        if (uses.length === 0) return <p className="text-muted">Nothing uses this item.</p>;
        return (
          <Notice tone="warn" title="This item is in use">
            <ul className="list-disc pl-5">
              {uses.map((use) => (
                <li key={use}>{use}</li>
              ))}
            </ul>
            {consequence}
          </Notice>
        );
      }}
    </QueryState>
  );
}
