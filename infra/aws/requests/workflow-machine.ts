import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import { Construct } from 'constructs';
import { WORKFLOW_STEPS, type Workflow } from '#shared/requests/workflows';
import { acknowledge } from '../acknowledge';
import { deliveryLogs } from '../delivery-logs';

interface WorkflowMachineProps {
  stepRunner: IFunction;
  /** With several, the execution's `workflow` picks one. */
  workflows: [Workflow, ...Workflow[]];
}

/**
 * A step answers `done`, `wait` or `failed`. Starlink's refusals and limits are such answers, so
 * that the function's error metric, and Retry, stand for crashes only.
 */
export class WorkflowMachine extends Construct {
  readonly stateMachine: sfn.StateMachine;
  private readonly stepRunner: IFunction;
  private readonly recordFailure: sfn.IChainable;

  constructor(scope: Construct, id: string, { stepRunner, workflows }: WorkflowMachineProps) {
    super(scope, id);
    this.stepRunner = stepRunner;
    this.recordFailure = this.task('Record failure', 'fail').next(
      new sfn.Fail(this, 'Failed', { error: 'RequestFailed' }),
    );
    const [first, ...others] = workflows;
    const completed = new sfn.Succeed(this, 'Completed');
    const chainOf = (workflow: Workflow) =>
      WORKFLOW_STEPS[workflow].reduceRight<sfn.IChainable>(
        (next, step) => this.step(others.length > 0 ? `${workflow} ${step}` : step, step, next),
        completed,
      );
    const choice = () =>
      workflows.reduce(
        (state, workflow) =>
          state.when(sfn.Condition.stringEquals('$.workflow', workflow), chainOf(workflow)),
        new sfn.Choice(this, 'Which action').otherwise(this.recordFailure),
      );

    this.stateMachine = new sfn.StateMachine(this, 'Machine', {
      stateMachineType: sfn.StateMachineType.STANDARD,
      definitionBody: sfn.DefinitionBody.fromChainable(
        others.length > 0 ? choice() : chainOf(first),
      ),
      logs: {
        level: sfn.LogLevel.ALL,
        destination: deliveryLogs(this, 'Logs'),
      },
    });
    acknowledge(this.stateMachine, {
      IAM5: 'It may invoke any version of the step runner, and log delivery takes no resource',
      SF2: "Each step's times and errors are stored with its request, so traces would add nothing",
    });
  }

  private task(name: string, task: string): LambdaInvoke {
    const backOff = { interval: Duration.seconds(2), maxDelay: Duration.minutes(2) };
    const state = new LambdaInvoke(this, name, {
      lambdaFunction: this.stepRunner,
      payloadResponseOnly: true,
      retryOnServiceExceptions: false,
      payload: sfn.TaskInput.fromObject({
        task,
        requestId: sfn.JsonPath.stringAt('$.requestId'),
        run: sfn.JsonPath.numberAt('$.run'),
      }),
      resultPath: '$.answer',
    });
    state.addRetry({ errors: ['Lambda.TooManyRequestsException'], maxAttempts: 60, ...backOff });
    state.addRetry({ errors: [sfn.Errors.ALL], maxAttempts: 6, ...backOff });
    return state;
  }

  private step(name: string, step: string, next: sfn.IChainable): sfn.IChainable {
    const task = this.task(name, step);
    task.addCatch(this.recordFailure, { resultPath: '$.crash' });
    const wait = new sfn.Wait(this, `Wait to retry ${name}`, {
      time: sfn.WaitTime.secondsPath('$.answer.seconds'),
    });
    const answerIs = (state: string) => sfn.Condition.stringEquals('$.answer.state', state);
    task.next(
      new sfn.Choice(this, `After ${name}`)
        .when(answerIs('done'), next)
        .when(answerIs('wait'), wait.next(task))
        .otherwise(this.recordFailure),
    );
    return task;
  }
}
