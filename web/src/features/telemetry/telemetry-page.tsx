import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router-dom';
import { getLine, type LineDetail } from '#shared/fleet/contracts';
import { isNotFound } from '../../lib/api';
import { lineName } from '../../lib/format';
import { paths } from '../../lib/paths';
import { refreshTopics, useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { useGoBack } from '../../lib/use-go-back';
import { Badge } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { STATUS_POLL_MS } from '../../widgets/lines/line-list';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { NoTerminal } from './no-terminal';
import { Terminals } from './terminals';

/** Other features' parts of the page, which the app puts in. */
interface TelemetryPageProps {
  /** In the page's header, beside its own buttons. */
  actions(line: LineDetail): ReactNode;
  /** The status, beside the title. */
  badge(line: LineDetail): ReactNode;
  /** Below the header. */
  lead(line: LineDetail): ReactNode;
  /** Below the router's telemetry. The id is null where the terminal has no router. */
  routerConfiguration(routerId: string | null): ReactNode;
  /** At the end, whether or not the line has a terminal. */
  sections(line: LineDetail): ReactNode;
}

function RefreshButton() {
  const [busy, setBusy] = useState(false);
  const refresh = () => {
    setBusy(true);
    void refreshTopics(['lines', 'telemetry']).finally(() => setBusy(false));
  };
  return (
    <Button icon={RefreshCw} busy={busy} onClick={refresh}>
      Refresh Data
    </Button>
  );
}

function ClientName({ line: { clientId, clientName } }: { line: LineDetail }) {
  const canOpen = useCan('clients:read');
  if (!clientId || !canOpen) return clientName ?? 'Unassigned';
  return (
    <Link to={paths.client(clientId)} className="hover:text-ink hover:underline">
      {clientName}
    </Link>
  );
}

function Identity({ line }: { line: LineDetail }) {
  return (
    <div className="flex flex-wrap items-center gap-x-3">
      <CopyId id={line.serviceLineNumber} />
      {line.kitSerials.map((kitSerial) => (
        <span key={kitSerial} className="inline-flex items-center gap-1 text-xs">
          Kit ID <CopyId id={kitSerial} />
        </span>
      ))}
      {line.address && <span className="text-xs wrap-anywhere">{line.address}</span>}
    </div>
  );
}

export function TelemetryPage(slots: TelemetryPageProps) {
  const { serviceLineNumber = '' } = useParams();
  const query = useRead(getLine, { serviceLineNumber }, { pollMs: STATUS_POLL_MS, staleMs: 0 });
  const goBack = useGoBack(paths.home);
  const isMissing = isNotFound(query.error);
  const line = isMissing ? undefined : query.data;
  const hasTerminal = line !== undefined && line.terminals.length > 0;

  return (
    <Page
      title={line ? lineName(line) : 'Service Line'}
      back={{ onClick: goBack, label: 'Back' }}
      beside={
        line && (
          <>
            <span className="text-base text-muted wrap-anywhere">
              (<ClientName line={line} />)
            </span>
            {slots.badge(line)}
            {!line.active && <Badge>Inactive</Badge>}
          </>
        )
      }
      description={line && <Identity line={line} />}
      actions={
        line && (
          <>
            {slots.actions(line)}
            {hasTerminal && <RefreshButton />}
          </>
        )
      }
    >
      {isMissing ? (
        <Card>
          <EmptyState title="Service line not found">
            <p>It may not exist, or it may not be assigned to you.</p>
            <Link to={paths.home} className={`${buttonClass()} mt-2 text-ink`}>
              Go to Dashboard
            </Link>
          </EmptyState>
        </Card>
      ) : (
        <QueryState query={query} errorTitle="Error loading telemetry data">
          {(loaded) => (
            <div key={loaded.serviceLineNumber} className="flex flex-col gap-4">
              {slots.lead(loaded)}
              {hasTerminal ? (
                <Terminals line={loaded} routerConfiguration={slots.routerConfiguration} />
              ) : (
                <NoTerminal line={loaded} />
              )}
              {slots.sections(loaded)}
            </div>
          )}
        </QueryState>
      )}
    </Page>
  );
}
