import { useState } from 'react';
import type { Client } from '#shared/clients/contracts';
import { getFleetHealth, type LineSummary } from '#shared/fleet/contracts';
import { formatCount, lineName } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { useLines } from '../../widgets/lines/line-list';
import { RouterLinks } from '../../widgets/lines/router-links';
import { Notice } from '../../ui/notice';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { AssignButton, type Handover } from './assign-button';
import { useEffectiveDate } from './effective-date';

function WifiPrompt({ line, routerIds }: Handover) {
  return (
    <Notice tone="warn" title={`Replace the WiFi config of ${lineName(line)}`}>
      <p>This line had another client, who may still know its WiFi password.</p>
      <RouterLinks routerIds={routerIds} />
    </Notice>
  );
}

export function AssignLinesDialog({ client, onClose }: { client: Client; onClose(): void }) {
  const [search, setSearch] = useState('');
  const [handovers, setHandovers] = useState<Handover[]>([]);
  const { field, effectiveAt, isIncomplete } = useEffectiveDate();
  const lines = useLines({ clientId: 'none', search });
  const isUnconnected = useRead(getFleetHealth, {}).data?.connected === false;
  // Whole lines, as a selection outlives the search that it was made in.
  const [picked, setPicked] = useState<LineSummary[]>([]);
  const shown = lines.data?.pages.flatMap((page) => page.items) ?? [];
  const isPicked = (line: LineSummary) =>
    picked.some((each) => each.serviceLineNumber === line.serviceLineNumber);
  const pick = (changed: LineSummary[], isWanted: boolean) => {
    const numbers = new Set(changed.map((line) => line.serviceLineNumber));
    setPicked((earlier) => [
      ...earlier.filter((line) => !numbers.has(line.serviceLineNumber)),
      ...(isWanted ? changed : []),
    ]);
  };
  const assignment = {
    clientId: client.clientId,
    effectiveAt,
    disabled: isIncomplete,
    onAssigned: (assigned: LineSummary[], prompts: Handover[]) => {
      pick(assigned, false);
      setHandovers((earlier) => [...earlier, ...prompts]);
    },
  };

  return (
    <Dialog
      title="Assign Service Line"
      description={`To ${client.name}`}
      width={640}
      onClose={onClose}
    >
      {isUnconnected && (
        <Notice tone="warn">
          Please add your Starlink API credentials in the settings to assign service lines.
        </Notice>
      )}
      {handovers.map((handover) => (
        <WifiPrompt key={handover.line.serviceLineNumber} {...handover} />
      ))}
      <SearchBox
        value={search}
        onChange={setSearch}
        placeholder="Search by nickname or number..."
        className="w-full"
      />
      <QueryState query={lines} errorTitle="Failed to load service lines. Please try again later.">
        {({ pages }) => {
          const total = pages[0]?.total ?? 0;
          return (
            <div className="grid grid-cols-1 gap-2">
              <p role="status" className="text-muted">
                {total === 1
                  ? '1 unassigned service line'
                  : `${formatCount(total)} unassigned service lines`}
              </p>
              <div className="h-72 overflow-y-auto rounded-lg border">
                {total === 0 && (
                  <EmptyState title={search ? 'No service lines match' : 'Nothing to assign'} />
                )}
                <ul className="divide-y">
                  {shown.map((line) => (
                    <li key={line.serviceLineNumber} className="flex items-center gap-3 px-3 py-2">
                      <input
                        type="checkbox"
                        aria-label={`Select ${line.serviceLineNumber}`}
                        checked={isPicked(line)}
                        onChange={() => pick([line], !isPicked(line))}
                        className="size-4 shrink-0 accent-action"
                      />
                      <div className="min-w-0 flex-1 wrap-anywhere">
                        <p className="font-medium">
                          {lineName(line)} {!line.active && <Badge>Inactive</Badge>}
                        </p>
                        <p className="font-mono text-xs text-muted">{line.serviceLineNumber}</p>
                        <p className="truncate text-xs text-muted">{line.address}</p>
                      </div>
                      <AssignButton
                        {...assignment}
                        lines={[line]}
                        label={`Assign ${line.serviceLineNumber}`}
                      >
                        Assign
                      </AssignButton>
                    </li>
                  ))}
                </ul>
                {lines.hasNextPage && (
                  <Button
                    className="m-3"
                    busy={lines.isFetchingNextPage}
                    onClick={() => void lines.fetchNextPage()}
                  >
                    Show more
                  </Button>
                )}
              </div>
            </div>
          );
        }}
      </QueryState>
      {field}
      <DialogActions>
        <span className="mr-auto">
          <Checkbox
            label="Select all shown"
            disabled={shown.length === 0}
            checked={shown.length > 0 && shown.every(isPicked)}
            onChange={(event) => pick(shown, event.target.checked)}
          />
        </span>
        {picked.length > 0 && (
          <AssignButton
            {...assignment}
            lines={picked}
          >{`Assign ${formatCount(picked.length)} Selected`}</AssignButton>
        )}
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
