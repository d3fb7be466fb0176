import type { ReactNode } from 'react';
import { Link, Navigate, useParams } from 'react-router-dom';
import { getRequest, type RequestDetail } from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import { SECOND } from '#shared/time/durations';
import { isNotFound } from '../../lib/api';
import { formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Facts } from '../../ui/stat';
import { RequestActions } from './request-actions';
import { PriorityBadge, RequestStatusBadge } from './request-badges';
import { factsOf, KINDS } from './request-kinds';
import { LIST_PATHS, workflowPath } from '../../lib/request-paths';
import { formatDuration, WorkflowSteps } from './workflow-steps';

function GivenFacts({ facts }: { facts: Record<string, ReactNode> }) {
  return <Facts facts={Object.entries(facts).filter(([, value]) => value)} />;
}

function RequestCard({ request }: { request: RequestDetail }) {
  const facts = {
    'Request ID': <CopyId id={request.requestId} />,
    ...factsOf(request),
    Priority: <PriorityBadge priority={request.priority} />,
    Account: <CopyId id={request.accountNumber} />,
    Created: `${formatDateTime(request.createdAt)} by ${request.createdBy}`,
  };
  return (
    <Card title="Request">
      <GivenFacts facts={facts} />
    </Card>
  );
}

function ResultCard({ request: { result, status, processedAt } }: { request: RequestDetail }) {
  if (!result) return null;
  const { serviceLineNumber, userTerminalId, addressReferenceId, durationMs } = result;
  const facts = {
    'Service Line': serviceLineNumber && <CopyId id={serviceLineNumber} />,
    Terminal: userTerminalId && <CopyId id={userTerminalId} />,
    Kits: result.kitSerials.join(', '),
    'Address ID': addressReferenceId && <CopyId id={addressReferenceId} />,
    Steps: `${result.completedSteps} of ${result.totalSteps} completed, ${result.failedSteps} failed`,
    Duration: durationMs !== null && formatDuration(durationMs),
    Ended: processedAt && formatDateTime(processedAt),
  };
  const open = status === 'completed' && serviceLineNumber && (
    <Link to={paths.line(serviceLineNumber)} className={buttonClass()}>
      Open line
    </Link>
  );
  return (
    <Card title="Result" actions={open}>
      {status !== 'failed' && <p className="wrap-anywhere">{result.summary}</p>}
      <GivenFacts facts={facts} />
    </Card>
  );
}

function Workflow({ type }: { type: RequestType }) {
  const { requestId = '' } = useParams();
  const kind = KINDS[type];
  const query = useRead(
    getRequest,
    { requestId },
    {
      staleMs: 0,
      pollMs: (data) => (data && !data.result && !data.awaitingApproval ? 3 : 30) * SECOND,
    },
  );
  const { data, error } = query;
  const back = { to: LIST_PATHS[type], label: `Back to ${kind.title}` };
  if (data && data.type !== type) return <Navigate to={workflowPath(data)} replace />;
  if (isNotFound(error)) {
    return (
      <Page title="Request Not Found" back={back}>
        <Card>
          <EmptyState title="There is no request with this id">
            If its message was not valid, it is under Rejected messages on the list.
          </EmptyState>
        </Card>
      </Page>
    );
  }
  return (
    <Page
      title={kind.workflowTitle}
      back={back}
      beside={data && <RequestStatusBadge request={data} />}
      actions={data && <RequestActions request={data} />}
    >
      <QueryState query={query} errorTitle={kind.detailFailure}>
        {(request) => (
          <>
            {request.error && (
              <Notice tone="bad" title="This request has failed">
                {request.error}
              </Notice>
            )}
            {request.awaitingApproval && (
              <Notice tone="warn" title="Waiting for an admin's approval">
                Releasing a kit cancels its line and cannot be undone.
              </Notice>
            )}
            <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
              <WorkflowSteps steps={request.steps} />
              <div className="flex min-w-0 flex-col gap-4">
                <RequestCard request={request} />
                <ResultCard request={request} />
              </div>
            </div>
          </>
        )}
      </QueryState>
    </Page>
  );
}

export function workflowPage(type: RequestType) {
  return () => <Workflow type={type} />;
}
