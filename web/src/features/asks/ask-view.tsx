import { useState, type ComponentType, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { ordersNothing, titleOf } from '#shared/asks/ask';
import { approveAsk, getAsk, type AskDetail } from '#shared/asks/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCan, useCanCall, useCanFor } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { ApproveOrderDialog } from './approve-order-dialog';
import { AskDetails } from './ask-details';
import {
  DeclineDialog,
  ResolveDialog,
  WithdrawDialog,
  type DecisionProps,
} from './closing-dialogs';
import { Conversation } from './conversation';
import { AskStatusBadge } from './status-badge';

type Decision = ComponentType<DecisionProps>;

/** A new site and a move are workflows, whose form and page belong to another feature. */
interface WorkflowParts {
  ApproveWorkflow: Decision;
  workflowLink(ask: AskDetail): ReactNode;
}

interface DecisionsProps extends Pick<WorkflowParts, 'ApproveWorkflow'> {
  ask: AskDetail;
  open(Dialog: Decision): void;
}

function Decisions({ ask, ApproveWorkflow, open }: DecisionsProps) {
  const { kind, isInternal, isLineTheirs } = ask;
  const isStaff = useCan('fleet:read');
  const mayWithdraw = useCanFor('asks:make', ask.clientId) && isStaff === isInternal;
  if (!useCanCall(approveAsk)) {
    return mayWithdraw && <Button onClick={() => open(WithdrawDialog)}>Withdraw</Button>;
  }
  const Approve = kind === 'new_site' || kind === 'move' ? ApproveWorkflow : ApproveOrderDialog;
  return (
    <>
      <Button onClick={() => open(DeclineDialog)}>Decline</Button>
      {ordersNothing(kind) ? (
        <Button variant="primary" onClick={() => open(ResolveDialog)}>
          Resolve
        </Button>
      ) : (
        <Button
          variant="primary"
          disabledReason={!isLineTheirs && 'The line has changed hands'}
          onClick={() => open(Approve)}
        >
          Approve
        </Button>
      )}
    </>
  );
}

export function AskView({ ApproveWorkflow, workflowLink }: WorkflowParts) {
  const { askId = '' } = useParams();
  const query = useRead(getAsk, { askId });
  const [opened, setOpened] = useState<{ Dialog: Decision; ask: AskDetail } | null>(null);
  const { data } = query;
  return (
    <Page
      title={data ? titleOf(data) : 'Service Request'}
      back={{ to: paths.asks, label: 'Service Requests' }}
      beside={
        <>
          {data && <AskStatusBadge status={data.status} />}
          {data?.isInternal && <Badge>Staff only</Badge>}
        </>
      }
      actions={
        data?.status === 'open' && (
          <Decisions
            ask={data}
            ApproveWorkflow={ApproveWorkflow}
            open={(Dialog) => setOpened({ Dialog, ask: data })}
          />
        )
      }
    >
      <QueryState query={query} errorTitle="Failed to load the request">
        {(ask) => (
          <>
            {!ask.isLineTheirs && (
              <Notice tone="warn">This site has changed hands since the request was made.</Notice>
            )}
            <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
              <AskDetails ask={ask} workflowLink={workflowLink(ask)} />
              <Conversation key={askId} ask={ask} />
            </div>
          </>
        )}
      </QueryState>
      {opened && <opened.Dialog ask={opened.ask} onClose={() => setOpened(null)} />}
    </Page>
  );
}
