import { ArnFormat, Duration, Stack } from 'aws-cdk-lib';
import { Rule } from 'aws-cdk-lib/aws-events';
import { SqsQueue } from 'aws-cdk-lib/aws-events-targets';
import { ManagedPolicy, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Construct } from 'constructs';
import { EVENT_SOURCE } from '#shared/realtime/topics';
import { acknowledge } from '../acknowledge';
import type { Parts } from '../features/parts';
import { PortalFunction } from '../portal-function';
import { QueueWithDeadLetters } from '../queue-with-dead-letters';
import { WorkflowMachine } from './workflow-machine';

const timeout = Duration.seconds(30);

/** Two pollers is the least that Lambda allows, and a new account may have only 10 executions. */
const POLLING = { batchSize: 10, maxConcurrency: 2 };

/** From the sender's queue, through the workflows, to its results. Renaming replaces the queues. */
export class Requests extends Construct {
  readonly intake = new QueueWithDeadLetters(this, 'Intake', { consumerTimeout: timeout });
  readonly results = new QueueWithDeadLetters(this, 'Results', { consumerTimeout: timeout });
  readonly senderPolicy = new ManagedPolicy(this, 'SenderPolicy', {
    description: 'Send requests to the portal and read their results',
    statements: [
      new PolicyStatement({
        actions: ['sqs:SendMessage'],
        resources: [this.intake.queue.queueArn],
      }),
      new PolicyStatement({
        actions: [
          'sqs:ReceiveMessage',
          'sqs:DeleteMessage',
          'sqs:ChangeMessageVisibility',
          'sqs:GetQueueAttributes',
        ],
        resources: [this.results.queue.queueArn],
      }),
    ],
  });

  constructor(scope: Construct, id: string, parts: Parts) {
    super(scope, id);
    const { backbone, api, background, settings } = parts;

    const intake = new PortalFunction(this, 'request-intake', {
      backbone,
      needs: ['main-table', 'bus'],
      timeout,
    });
    intake.lambda.addEventSource(
      new SqsEventSource(this.intake.queue, { ...POLLING, reportBatchItemFailures: true }),
    );
    // A batch takes requests in too, when it offboards a client or rolls out sites.
    for (const { lambda } of [intake, api.mainFunction, background.jobsFunction]) {
      lambda.addEnvironment('DEFAULT_UNLOCKING_ACTION', settings.defaultUnlockingAction);
      lambda.addEnvironment('RELEASE_NEEDS_APPROVAL', String(settings.releaseNeedsApproval));
    }

    const steps = new PortalFunction(this, 'request-steps', {
      backbone,
      needs: ['main-table', 'bus', 'starlink'],
      timeout: Duration.minutes(2),
    });
    const geocoder = Stack.of(this).formatArn({
      service: 'geo-places',
      account: '',
      resource: 'provider/default',
    });
    for (const fn of [steps, api.mainFunction]) fn.allow(['geo-places:Geocode'], geocoder);

    this.addDispatcher(parts, steps);
  }

  private addDispatcher({ backbone, background }: Parts, steps: PortalFunction): void {
    const stepRunner = steps.lambda;
    const machines = {
      ACTIVATION_MACHINE: new WorkflowMachine(this, 'Activation', {
        stepRunner,
        workflows: ['activation'],
      }),
      UNLOCKING_MACHINE: new WorkflowMachine(this, 'Unlocking', {
        stepRunner,
        workflows: ['release_kit', 'resume_service'],
      }),
      ADDRESS_CHANGE_MACHINE: new WorkflowMachine(this, 'AddressChange', {
        stepRunner,
        workflows: ['address_change'],
      }),
    };
    const dispatcher = new PortalFunction(this, 'request-dispatcher', {
      backbone,
      needs: ['main-table', 'bus', 'job-queue'],
      timeout,
      environment: { RESULT_QUEUE_URL: this.results.queue.queueUrl },
    });
    dispatcher.allow(['sqs:SendMessage'], this.results.queue.queueArn);
    for (const [setting, { stateMachine }] of Object.entries(machines)) {
      const executions = Stack.of(this).formatArn({
        service: 'states',
        resource: 'execution',
        resourceName: `${stateMachine.stateMachineName}:*`,
        arnFormat: ArnFormat.COLON_RESOURCE_NAME,
      });
      dispatcher.lambda.addEnvironment(setting, stateMachine.stateMachineArn);
      dispatcher.allow(['states:StartExecution'], stateMachine.stateMachineArn);
      dispatcher.allow(['states:DescribeExecution'], executions);
    }
    acknowledge(dispatcher, { IAM5: 'It may look up any execution of the three workflows' });

    // The queue folds a burst of wake-ups into a few runs. The schedule makes up for a lost one.
    const wakeUps = new QueueWithDeadLetters(this, 'WakeUps', { consumerTimeout: timeout });
    new Rule(this, 'Wake', {
      eventBus: backbone.bus,
      eventPattern: { source: [EVENT_SOURCE], detailType: ['requests.due'] },
      targets: [new SqsQueue(wakeUps.queue)],
    });
    dispatcher.lambda.addEventSource(new SqsEventSource(wakeUps.queue, POLLING));
    background.schedule('requests', Duration.minutes(1), dispatcher);
  }
}
