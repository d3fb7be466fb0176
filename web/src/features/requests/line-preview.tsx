import { getLine } from '#shared/fleet/contracts';
import { lineName } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Facts } from '../../ui/stat';

/** Which line a number names, so that a slip of one digit is seen before it takes a site offline. */
export function LinePreview({ serviceLineNumber }: { serviceLineNumber: string }) {
  const { data: line, error } = useRead(getLine, { serviceLineNumber });
  return (
    <div role="status" className="rounded-md bg-raised p-3">
      {line ? (
        <Facts
          facts={[
            ['Line', `${lineName(line)} (${line.serviceLineNumber})`],
            ['Client', line.clientName ?? 'Unassigned'],
            ['Address', line.address ?? 'Unknown'],
            ['Kits', line.kitSerials.join(', ') || 'None'],
            ['Service', line.active ? 'Active' : 'Inactive'],
          ]}
        />
      ) : (
        <p className="text-muted">
          {error ? `${serviceLineNumber}: ${error.message}` : 'Loading...'}
        </p>
      )}
    </div>
  );
}
