import {
  DescribeExecutionCommand,
  ExecutionAlreadyExists,
  ExecutionDoesNotExist,
  SFNClient,
  StartExecutionCommand,
} from '@aws-sdk/client-sfn';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { setting } from '../platform/settings';
import { workflowOf, type StoredRequest } from './request';

const sfn = new SFNClient(AWS_TIMEOUTS);

function executionOf({ message, reference, run }: StoredRequest) {
  const stateMachineArn = setting(`${message.type.toUpperCase()}_MACHINE`);
  return { stateMachineArn, name: `${reference}-${run}` };
}

/** The name comes from the request and its run, so starting it twice starts it once. */
export async function startExecution(request: StoredRequest): Promise<void> {
  const { requestId, run } = request;
  const input = JSON.stringify({ requestId, run, workflow: workflowOf(request) });
  try {
    await sfn.send(new StartExecutionCommand({ ...executionOf(request), input }));
  } catch (error) {
    if (!(error instanceof ExecutionAlreadyExists)) throw error;
  }
}

export async function executionState(request: StoredRequest) {
  const { stateMachineArn, name } = executionOf(request);
  const executionArn = `${stateMachineArn.replace(':stateMachine:', ':execution:')}:${name}`;
  try {
    const { status } = await sfn.send(new DescribeExecutionCommand({ executionArn }));
    return status === 'RUNNING' ? 'running' : 'ended';
  } catch (error) {
    if (error instanceof ExecutionDoesNotExist) return 'missing';
    throw error;
  }
}
