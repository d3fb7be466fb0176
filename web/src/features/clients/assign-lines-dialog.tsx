import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { assignLines, LINE_IS_TAKEN, type Client } from '#shared/clients/contracts';
import { getFleetHealth, type LineSummary } from '#shared/fleet/contracts';
import { callApi } from '../../lib/api';
import { formatCount, lineName } from '../../lib/format';
import { paths } from '../../lib/paths';
import { refreshTopics, useRead } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { useLines } from '../../ui/fleet/line-list';
import { Notice } from '../../ui/notice';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { useEffectiveDate } from './effective-date';

interface Handover {
  line: LineSummary;
  routerIds: string[];
}

/** Its links open a new tab, so that the dialog and its other prompts stay. */
function WifiPrompt({ line, routerIds }: Handover) {
  return (
    <Notice tone="warn" title={`Replace the WiFi config of ${lineName(line)}`}>
      <p>This line had another client, who may still know its WiFi password.</p>
      {routerIds.map((routerId) => (
        <a
          key={routerId}
          href={paths.routerConfig(routerId)}
          target="_blank"
          rel="noreferrer"
          className="mr-4 inline-block font-medium text-accent underline"
        >
          Configure router {routerId.slice(-8)}
        </a>
      ))}
    </Notice>
  );
}

interface AssignButtonProps {
  line: LineSummary;
  clientId: string;
  effectiveAt?: string;
  onHandover(handover: Handover): void;
}

function AssignButton({ line, clientId, effectiveAt, onHandover }: AssignButtonProps) {
  const assign = useMutation({
    networkMode: 'always',
    mutationFn: () =>
      callApi(assignLines, { clientId, serviceLineNumbers: [line.serviceLineNumber], effectiveAt }),
    onSuccess: ({ results: [result] }) => {
      if (!result) return;
      if (result.error === LINE_IS_TAKEN) {
        toastError(
          'Service line could not be assigned - it may already be assigned to another client',
        );
      } else if (result.error) toastError(`Failed to assign service line: ${result.error}`);
      else toast.success('Service line assigned successfully');
      const routerIds = result.routersToReconfigure;
      if (routerIds.length > 0) onHandover({ line, routerIds });
    },
    onError: (error) => toastError(`Failed to assign service line: ${error.message}`),
    // Awaited, so that the button stays busy until its row has gone.
    onSettled: () => refreshTopics(assignLines.topics),
  });
  return (
    <Button
      aria-label={`Assign ${line.serviceLineNumber}`}
      busy={assign.isPending}
      onClick={() => assign.mutate()}
    >
      Assign
    </Button>
  );
}

export function AssignLinesDialog({ client, onClose }: { client: Client; onClose(): void }) {
  const [search, setSearch] = useState('');
  const [handovers, setHandovers] = useState<Handover[]>([]);
  const { field, effectiveAt } = useEffectiveDate();
  const lines = useLines({ clientId: 'none', search });
  const isUnconnected = useRead(getFleetHealth, {}).data?.connected === false;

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
      {field}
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
                  {pages
                    .flatMap((page) => page.items)
                    .map((line) => (
                      <li
                        key={line.serviceLineNumber}
                        className="flex items-center gap-3 px-3 py-2"
                      >
                        <div className="min-w-0 flex-1 wrap-anywhere">
                          <p className="font-medium">
                            {lineName(line)} {!line.active && <Badge>Inactive</Badge>}
                          </p>
                          <p className="font-mono text-xs text-muted">{line.serviceLineNumber}</p>
                          <p className="truncate text-xs text-muted">{line.address}</p>
                        </div>
                        <AssignButton
                          line={line}
                          clientId={client.clientId}
                          effectiveAt={effectiveAt}
                          onHandover={(handover) =>
                            setHandovers((earlier) => [...earlier, handover])
                          }
                        />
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
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
