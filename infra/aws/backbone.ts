import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { AttributeType, Table, BillingMode } from 'aws-cdk-lib/aws-dynamodb';
import { EventBus } from 'aws-cdk-lib/aws-events';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { acknowledge } from './acknowledge';
import { QueueWithDeadLetters } from './queue-with-dead-letters';

export const JOB_TIMEOUT = Duration.minutes(5);

function keys(prefix: string) {
  return {
    partitionKey: { name: `${prefix}pk`, type: AttributeType.STRING },
    sortKey: { name: `${prefix}sk`, type: AttributeType.STRING },
  };
}

/** What the functions share. Renaming a construct here would replace it, and its data. */
export class Backbone extends Construct {
  readonly mainTable = this.table('MainTable');
  readonly telemetryTable = this.table('TelemetryTable');
  readonly bus = new EventBus(this, 'Bus');
  readonly jobs = new QueueWithDeadLetters(this, 'Jobs', { consumerTimeout: JOB_TIMEOUT });
  readonly starlinkSecret = new Secret(this, 'StarlinkSecret', {
    description: 'Starlink service account credentials, by account number',
    // Only so that the first value is JSON. The portal writes the real one.
    generateSecretString: { secretStringTemplate: '{}', generateStringKey: 'placeholder' },
    removalPolicy: RemovalPolicy.RETAIN,
  });

  constructor(scope: Construct, id: string) {
    super(scope, id);
    for (const indexName of ['gsi1', 'gsi2']) {
      this.mainTable.addGlobalSecondaryIndex({ indexName, ...keys(indexName) });
    }
    acknowledge(this.starlinkSecret, {
      SMG4: 'Starlink has no API for issuing secrets; an admin replaces them in the portal',
    });
  }

  private table(id: string): Table {
    return new Table(this, id, {
      ...keys(''),
      billingMode: BillingMode.PAY_PER_REQUEST,
      timeToLiveAttribute: 'ttl',
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
  }
}
