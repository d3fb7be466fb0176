import { Duration, Stack } from 'aws-cdk-lib';
import { Rule, RuleTargetInput, type IEventBus } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Schedule, ScheduleExpression, ScheduleTargetInput } from 'aws-cdk-lib/aws-scheduler';
import { LambdaInvoke } from 'aws-cdk-lib/aws-scheduler-targets';
import { Construct } from 'constructs';
import { JOB_KINDS, JOBS, type JobKind } from '#shared/jobs/job-kinds';
import { EVENT_SOURCE } from '#shared/realtime/topics';
import { acknowledge } from './acknowledge';
import { JOB_TIMEOUT, type Backbone } from './backbone';
import { memoryMbFor } from './memory';
import { PortalFunction } from './portal-function';
import type { Settings } from './settings';

/** Work that no request waits for: jobs, their schedules, and the telemetry collector. */
export class Background extends Construct {
  readonly jobsFunction: PortalFunction;
  readonly schedulerFunction: PortalFunction;
  readonly collectorFunction: PortalFunction;
  private readonly bus: IEventBus;
  private readonly scheduleRole = new Role(this, 'ScheduleRole', {
    assumedBy: new ServicePrincipal('scheduler.amazonaws.com', {
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
    }),
  });

  constructor(
    scope: Construct,
    id: string,
    { backbone, settings }: { backbone: Backbone; settings: Settings },
  ) {
    super(scope, id);
    this.bus = backbone.bus;
    const memoryMb = memoryMbFor(settings.fleetSize);
    this.jobsFunction = new PortalFunction(this, 'jobs', {
      backbone,
      needs: ['main-table', 'telemetry-table', 'bus', 'job-queue', 'starlink'],
      memorySize: memoryMb.jobs,
      timeout: JOB_TIMEOUT,
    });
    this.jobsFunction.lambda.addEventSource(
      new SqsEventSource(backbone.jobs.queue, {
        batchSize: 1,
        // A new AWS account may have only 10 concurrent executions in all.
        maxConcurrency: 4,
        reportBatchItemFailures: true,
      }),
    );

    this.schedulerFunction = new PortalFunction(this, 'scheduler', {
      backbone,
      needs: ['main-table', 'job-queue'],
      timeout: Duration.minutes(1),
    });
    this.schedule('upkeep', Duration.minutes(1), this.schedulerFunction);
    for (const kind of JOB_KINDS) this.scheduleJob(kind);

    this.collectorFunction = new PortalFunction(this, 'collector', {
      backbone,
      needs: ['main-table', 'telemetry-table', 'bus', 'job-queue', 'starlink'],
      memorySize: memoryMb.collector,
      timeout: Duration.minutes(3),
      // Left to itself, glibc keeps the buffers of earlier replies, in a pool for each thread.
      environment: { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: String(256 * 1024) },
    });
    // The next minute's run is the retry.
    this.collectorFunction.lambda.configureAsyncInvoke({
      retryAttempts: 0,
      maxEventAge: Duration.minutes(1),
    });
    this.schedule('telemetry', Duration.minutes(1), this.collectorFunction);
    this.whenAccountIsReady('telemetry', this.collectorFunction);
    acknowledge(this.scheduleRole, {
      IAM5: 'Schedules may invoke any version of the functions that they target',
    });
  }

  private scheduleJob(kind: JobKind): void {
    const { schedule } = JOBS[kind];
    if (!schedule) return;
    const input = { job: kind };
    this.schedule(kind, Duration.minutes(schedule.everyMinutes), this.schedulerFunction, input);
    if (schedule.forNewAccounts) this.whenAccountIsReady(kind, this.schedulerFunction, input);
  }

  private whenAccountIsReady(name: string, fn: PortalFunction, input: object = {}): void {
    new Rule(this, `AccountReady-${name}`, {
      eventBus: this.bus,
      eventPattern: { source: [EVENT_SOURCE], detailType: ['account.ready'] },
      targets: [new LambdaFunction(fn.lambda, { event: RuleTargetInput.fromObject(input) })],
    });
  }

  schedule(name: string, every: Duration, fn: PortalFunction, input: object = {}): void {
    new Schedule(this, `Schedule-${name}`, {
      description: name,
      schedule: ScheduleExpression.rate(every),
      target: new LambdaInvoke(fn.lambda, {
        role: this.scheduleRole,
        input: ScheduleTargetInput.fromObject(input),
        retryAttempts: 0,
      }),
    });
  }
}
