import { CloudFormationClient, DescribeStackResourceCommand } from '@aws-sdk/client-cloudformation';
import { DynamoDBClient, GetItemCommand } from '@aws-sdk/client-dynamodb';
import { messageOf } from '#shared/api/errors';
import { FORMAT_KEY, refuseDowngrade } from '#shared/system/stored-format';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { UsageError } from './usage-error';

/** The same in every release: under another id the table would be replaced. */
export const MAIN_TABLE_ID = 'BackboneMainTable72D2A352';

interface Target {
  stackName: string;
  region: string;
  profile?: string;
}

/** The table is asked, because a rollback takes back the stack's outputs but not a migration. */
async function readFormat({ stackName, ...config }: Target): Promise<number | null> {
  const { StackResourceDetail } = await new CloudFormationClient({
    ...AWS_TIMEOUTS,
    ...config,
  }).send(
    new DescribeStackResourceCommand({ StackName: stackName, LogicalResourceId: MAIN_TABLE_ID }),
  );
  const TableName = StackResourceDetail?.PhysicalResourceId;
  if (!TableName) return null;
  const Key = { pk: { S: FORMAT_KEY.pk }, sk: { S: FORMAT_KEY.sk } };
  const { Item } = await new DynamoDBClient({ ...AWS_TIMEOUTS, ...config }).send(
    new GetItemCommand({ TableName, Key, ConsistentRead: true }),
  );
  return Item ? Number(Item.version?.N) : null;
}

/** CloudFormation has no error of its own for a missing stack. */
const isNotDeployed = ({ name, message }: Error) =>
  name === 'ResourceNotFoundException' ||
  (name === 'ValidationError' && message.includes('does not exist'));

/** Throws if the stage holds data of a newer release. */
export async function checkDeployedFormat(target: Target): Promise<void> {
  const format = await readFormat(target).catch((error: unknown) => {
    if (error instanceof Error && isNotDeployed(error)) return null;
    const problem = `The format of the stored data cannot be read: ${messageOf(error)}`;
    // A pipeline that may only assume CDK's roles must still be able to deploy.
    if (!(error instanceof Error && error.name.startsWith('AccessDenied'))) {
      throw new UsageError(`${problem}\nNothing was deployed.`);
    }
    console.warn(`Warning: a downgrade would go unnoticed. ${problem}`);
    return null;
  });
  if (format !== null) refuseDowngrade(format);
}
