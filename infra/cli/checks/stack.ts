import * as cloudFormation from '@aws-sdk/client-cloudformation';
import { CloudWatchClient, DescribeAlarmsCommand } from '@aws-sdk/client-cloudwatch';
import { DescribeContinuousBackupsCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { ListSubscriptionsByTopicCommand, SNSClient } from '@aws-sdk/client-sns';
import * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { examine, failure, ok, warning, type Finding, type Verdict } from '#shared/system/findings';
import { SECOND } from '#shared/time/durations';
import { stackNameOf } from '../../aws/settings';
import { MAIN_TABLE_ID } from '../deployed-format';
import { UsageError } from '../usage-error';
import { clientConfig, judgeAwsError, type Target } from './aws-access';

const outputsSchema = z.object({
  PortalUrl: z.string(),
  AlarmTopicArn: z.string(),
  DoctorFunctionName: z.string(),
});

const stacksOf = (target: Target) => new cloudFormation.CloudFormationClient(clientConfig(target));

export async function describeStack(target: Target) {
  const StackName = stackNameOf(target.settings);
  const { Stacks: [stack] = [] } = await stacksOf(target)
    .send(new cloudFormation.DescribeStacksCommand({ StackName }))
    .catch((error: unknown) => {
      throw new UsageError(`${messageOf(error)}. Check the stage and region, or deploy first.`);
    });
  const status = stack?.StackStatus ?? 'missing';
  const outputs = outputsSchema.safeParse(
    Object.fromEntries(stack?.Outputs?.map((each) => [each.OutputKey, each.OutputValue]) ?? []),
  );
  if (outputs.success) return { status, ...outputs.data };
  throw new UsageError(`${StackName} is ${status}, without this release. Deploy first.`);
}
type DeployedStack = Awaited<ReturnType<typeof describeStack>>;

function judgeStatus(status: string): Verdict {
  if (['CREATE_COMPLETE', 'UPDATE_COMPLETE'].includes(status)) return ok(status);
  if (status.endsWith('IN_PROGRESS')) return warning(status, 'Run this again when it has ended.');
  return failure(status, "Find the first failure in the stack's events, fix it, and deploy again.");
}

async function judgeAlarms(target: Target): Promise<Verdict> {
  const { MetricAlarms = [] } = await new CloudWatchClient(clientConfig(target)).send(
    new DescribeAlarmsCommand({
      AlarmNamePrefix: `${stackNameOf(target.settings)}-`,
      StateValue: 'ALARM',
    }),
  );
  if (MetricAlarms.length === 0) return ok('None is going off');
  return failure(
    `Going off: ${MetricAlarms.map(({ AlarmName }) => AlarmName).join(', ')}`,
    'See docs/operations.md. Alarms on missing data clear within 15 minutes of a first deployment.',
  );
}

async function judgeSubscriptions(target: Target, TopicArn: string): Promise<Verdict> {
  const { Subscriptions = [] } = await new SNSClient(clientConfig(target)).send(
    new ListSubscriptionsByTopicCommand({ TopicArn }),
  );
  // An unconfirmed one has a word in place of its ARN.
  if (Subscriptions.some(({ SubscriptionArn }) => SubscriptionArn?.startsWith('arn:'))) {
    return ok('A subscription is confirmed');
  }
  const { alarmEmail } = target.settings;
  return alarmEmail
    ? failure(
        `${alarmEmail} gets no alarms`,
        'Follow the link in the e-mail from AWS Notifications.',
      )
    : warning('Nobody gets the alarms', 'Set `alarmEmail`, and deploy again.');
}

async function judgeBackups(target: Target): Promise<Verdict> {
  const { StackResourceDetail } = await stacksOf(target).send(
    new cloudFormation.DescribeStackResourceCommand({
      StackName: stackNameOf(target.settings),
      LogicalResourceId: MAIN_TABLE_ID,
    }),
  );
  const TableName = StackResourceDetail?.PhysicalResourceId;
  const { ContinuousBackupsDescription: backups } = await new DynamoDBClient(
    clientConfig(target),
  ).send(new DescribeContinuousBackupsCommand({ TableName }));
  return backups?.PointInTimeRecoveryDescription?.PointInTimeRecoveryStatus === 'ENABLED'
    ? ok('The main table has point-in-time recovery')
    : failure(`${TableName} cannot be restored`, 'Switch on its point-in-time recovery.');
}

export async function examineStack(target: Target, stack: DeployedStack): Promise<Finding[]> {
  return Promise.all([
    { check: 'Stack', ...judgeStatus(stack.status) },
    examine('Alarms', () => judgeAlarms(target), judgeAwsError),
    examine('Alarm e-mail', () => judgeSubscriptions(target, stack.AlarmTopicArn), judgeAwsError),
    examine('Backups', () => judgeBackups(target), judgeAwsError),
  ]);
}

export async function invokeDoctor(target: Target, FunctionName: string): Promise<unknown> {
  // Longer than the function may run.
  const requestHandler = { ...AWS_TIMEOUTS.requestHandler, requestTimeout: 70 * SECOND };
  const lambda = new LambdaClient({ ...clientConfig(target), requestHandler });
  const { Payload, FunctionError } = await lambda.send(new InvokeCommand({ FunctionName }));
  const reply = new TextDecoder().decode(Payload);
  if (FunctionError) throw new Error(reply);
  return JSON.parse(reply);
}
