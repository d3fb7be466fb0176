import { Link } from 'react-router-dom';
import type { AskDetail } from '#shared/asks/contracts';
import { LINK } from '../../features/asks/ask-details';
import { AskView } from '../../features/asks/ask-view';
import { workflowPath } from '../../lib/request-paths';
import { ApproveWorkflowDialog } from './approve-workflow-dialog';

function workflowLink({ workflowId, kind }: AskDetail) {
  const type = kind === 'move' ? 'address_change' : 'activation';
  return (
    workflowId && (
      <Link to={workflowPath({ type, requestId: workflowId })} className={LINK}>
        Open the workflow
      </Link>
    )
  );
}

export function AskPage() {
  return <AskView ApproveWorkflow={ApproveWorkflowDialog} workflowLink={workflowLink} />;
}
