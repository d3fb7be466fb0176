import { MathExpression, type IMetric } from 'aws-cdk-lib/aws-cloudwatch';
import { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { gaugeNameSchema, GAUGES } from '#shared/health/gauges';
import { PERIOD, type Watched } from './watched';

export interface AlarmRule {
  name: string;
  /** What users notice. It is the text of the alarm's e-mail. */
  impact: string;
  metric: IMetric;
  threshold: number;
  /** It alarms at or above the threshold, unless this says below. */
  below?: true;
  /** How many five-minute periods in a row must cross it. */
  periods?: number;
  /** For a metric that is sent every minute. */
  alarmsWhenSilent?: boolean;
}

function sumOf(metrics: IMetric[], label: string): IMetric {
  const usingMetrics = Object.fromEntries(metrics.map((metric, index) => [`m${index}`, metric]));
  const expression = `SUM([${Object.keys(usingMetrics).join(', ')}])`;
  return new MathExpression({ expression, usingMetrics, label, period: PERIOD });
}

function apiRules({ apiMetric, ownMetric }: Watched): AlarmRule[] {
  return [
    {
      name: 'ApiErrors',
      impact: 'People get "An unexpected error occurred". Search the logs for its request id.',
      metric: ownMetric('ApiErrors'),
      threshold: 3,
    },
    {
      name: 'ApiFailures',
      impact: 'Pages fail to load and changes are not saved, because of the portal or Starlink.',
      metric: apiMetric('5xx', 'Sum'),
      threshold: 10,
    },
    {
      name: 'ApiLatency',
      impact: 'One request in twenty takes over 5 seconds, so the portal feels stuck.',
      metric: apiMetric('Latency', 'p95'),
      threshold: 5000,
      periods: 3,
    },
  ];
}

function starlinkRules({ ownMetric }: Watched): AlarmRule[] {
  return [
    {
      name: 'StarlinkErrors',
      impact: 'Starlink is down or rejects the credentials: commands fail and data goes stale.',
      metric: ownMetric('StarlinkErrors'),
      threshold: 5,
    },
    {
      name: 'CallsTurnedAway',
      impact: 'Someone keeps meeting a limit on Starlink calls, and their actions are refused.',
      metric: ownMetric('CallsTurnedAway'),
      threshold: 20,
    },
    {
      name: 'TelemetryGaps',
      impact: 'Some telemetry is lost for good, and charts show a gap.',
      metric: ownMetric('TelemetryGaps'),
      threshold: 1,
    },
    {
      name: 'FailedJobs',
      impact:
        'A sync or bulk change failed, so pages may show old data. System Health has the reason.',
      metric: ownMetric('FailedJobs'),
      threshold: 1,
    },
    {
      name: 'LinesOverFleetSize',
      impact:
        'The fleet has outgrown its memory, so telemetry and syncs may stop. Raise fleetSize.',
      metric: ownMetric('LinesOverFleetSize', 'Minimum'),
      threshold: 1,
    },
    ...gaugeNameSchema.options.map((name) => ({
      name,
      impact: GAUGES[name].impact,
      // The least of a period, so that one busy minute raises nothing.
      metric: ownMetric(name, 'Minimum'),
      threshold: GAUGES[name].limit,
      periods: 2,
      alarmsWhenSilent: GAUGES[name].unit === 'Seconds',
    })),
  ];
}

function scheduleRules({ background }: Watched): AlarmRule[] {
  const stopped = { threshold: 1, below: true, periods: 2, alarmsWhenSilent: true } as const;
  return [
    {
      name: 'CollectorStopped',
      impact: 'No telemetry is being read. Starlink forgets it after 8 hours.',
      metric: background.collectorFunction.lambda.metricInvocations(),
      ...stopped,
    },
    {
      name: 'SchedulerStopped',
      impact: 'No sync starts, and paused work is not resumed.',
      metric: background.schedulerFunction.lambda.metricInvocations(),
      ...stopped,
    },
  ];
}

function workflowRules({ workflows, ownMetric }: Watched): AlarmRule[] {
  const unrecorded = workflows.flatMap(({ machine }) => [
    machine.metricTimedOut(),
    machine.metricAborted(),
  ]);
  return [
    ...workflows.map(({ name }) => ({
      name: `${name}Failed`,
      impact: `A customer's ${name} request failed, and waits for an admin to resume or cancel it.`,
      metric: ownMetric(`${name}Failed`),
      threshold: 1,
    })),
    {
      name: 'RequestsRejected',
      impact: "An automated request was invalid, so a customer's order is not being worked on.",
      metric: ownMetric('RequestsRejected'),
      threshold: 1,
    },
    {
      name: 'WorkflowsCutOff',
      impact: "A customer's request was stopped part-way, perhaps with a billed line.",
      metric: sumOf(unrecorded, 'Timed out or aborted'),
      threshold: 1,
    },
  ];
}

function queueRules({ queues }: Watched): AlarmRule[] {
  return queues.flatMap(({ name, queue, deadLetters, isReadByPortal }) => {
    const lost = {
      name: `${name}DeadLetters`,
      impact: `A message of the ${name} queue was given up on, so someone's work may not be done.`,
      metric: deadLetters.metricApproximateNumberOfMessagesVisible(),
      threshold: 1,
    };
    const late = {
      name: `${name}QueueAge`,
      impact: `Work in the ${name} queue has waited over 15 minutes, so syncs or requests are late.`,
      metric: queue.metricApproximateAgeOfOldestMessage(),
      threshold: 15 * 60,
    };
    // A sender need not read its results.
    return isReadByPortal ? [lost, late] : [lost];
  });
}

function functionRules({ functions }: Watched): AlarmRule[] {
  return functions.map(({ name, lambda }) => ({
    name: `Crashes-${name}`,
    impact: `The ${name} function keeps crashing or timing out, so its part of the portal is down.`,
    metric: lambda.metricErrors(),
    threshold: 1,
    periods: 2,
  }));
}

function throttleRules({ backbone }: Watched): AlarmRule[] {
  const tables = [backbone.mainTable, backbone.telemetryTable];
  const tableEvents = tables.flatMap((table) =>
    ['ReadThrottleEvents', 'WriteThrottleEvents'].map((name) =>
      table.metric(name, { statistic: 'Sum' }),
    ),
  );
  return [
    {
      name: 'LambdaThrottles',
      impact: "The region's Lambda concurrency is used up, so pages fail and syncs are late.",
      // The quota is shared by every function in the account and region.
      metric: Lambda.metricAllThrottles(),
      threshold: 1,
    },
    {
      name: 'TableThrottles',
      impact: 'DynamoDB keeps refusing reads or writes, so pages are slow and syncs may fail.',
      metric: sumOf(tableEvents, 'Throttled reads and writes'),
      threshold: 10,
      periods: 2,
    },
  ];
}

export function alarmRules(watched: Watched): AlarmRule[] {
  const groups = [
    apiRules,
    starlinkRules,
    scheduleRules,
    workflowRules,
    queueRules,
    functionRules,
    throttleRules,
  ];
  return groups.flatMap((rules) => rules(watched));
}
