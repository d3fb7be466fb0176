import { Duration, type Stack } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { CfnEventSourceMapping } from 'aws-cdk-lib/aws-lambda';
import { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import type { Parts } from '../features/parts';
import { findAll } from '../find-all';
import { PortalFunction } from '../portal-function';
import { QueueWithDeadLetters } from '../queue-with-dead-letters';

export const PERIOD = Duration.minutes(5);

/** Found in the stack, so that a new function, queue or workflow is monitored without being named. */
export function watchedIn(stack: Stack, { api, backbone, background }: Parts) {
  const polledArns = findAll(stack, CfnEventSourceMapping).map((each) => each.eventSourceArn);
  return {
    backbone,
    background,
    functions: findAll(stack, PortalFunction).map(({ node, lambda }) => ({
      name: node.id,
      lambda,
    })),
    queues: findAll(stack, QueueWithDeadLetters).map(({ node, queue, deadLetters }) => ({
      name: node.id,
      queue,
      deadLetters,
      isReadByPortal: polledArns.includes(queue.queueArn),
    })),
    workflows: findAll(stack, StateMachine).map((machine) => ({
      name: (machine.node.scope ?? machine).node.id,
      machine,
    })),
    apiMetric: (metricName: string, statistic: string) =>
      api.httpApi.metric(metricName, { statistic, period: PERIOD }),
    /** One that the code publishes through `recordMetric`. */
    ownMetric: (metricName: string, statistic = 'Sum') =>
      new Metric({
        namespace: stack.stackName,
        metricName,
        dimensionsMap: { service: 'portal' },
        statistic,
        period: PERIOD,
      }),
  };
}

export type Watched = ReturnType<typeof watchedIn>;
