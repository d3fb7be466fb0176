import { CfnOutput } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { Requests } from '../requests/requests';
import type { Parts } from './parts';

export function addRequests(scope: Construct, parts: Parts): void {
  const { intake, results, senderPolicy } = new Requests(scope, 'Requests', parts);
  new CfnOutput(scope, 'RequestQueueUrl', { value: intake.queue.queueUrl });
  new CfnOutput(scope, 'ResultQueueUrl', { value: results.queue.queueUrl });
  new CfnOutput(scope, 'RequestSenderPolicyArn', { value: senderPolicy.managedPolicyArn });
}
