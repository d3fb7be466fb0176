import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { SECOND } from '#shared/time/durations';
import { functions } from '../functions';
import { SavedFile } from '../saved-file';
import { AwsError, defineService, dispatch, type AwsCall } from '../service';
import { arn } from '../template';
import { definitionSchema } from './definition';
import { dataSchema, executionSchema, runState, type Execution } from './execution';

const POLL_MS = 25;

const machineSchema = z.object({ DefinitionString: z.string() });

const startSchema = z.object({
  stateMachineArn: z.string(),
  name: z.string().regex(/^[\w-]{1,80}$/),
  input: z.string().max(256 * 1024),
});

/**
 * Standard workflows, saved after every task. aws-local-stepfunctions cannot stand in here: its
 * retries sleep in real time, and their counts are lost in a restart.
 */
export const stepFunctions = defineService(
  {
    'AWS::StepFunctions::StateMachine': (id) => {
      const Arn = arn('states', `stateMachine:${id}`);
      return { Ref: Arn, Arn, Name: id };
    },
  },
  (host) => {
    const { template, clock } = host;
    const definitions = new Map(
      template
        .resources('AWS::StepFunctions::StateMachine', machineSchema)
        .map(({ id, properties }) => [
          template.attribute(id, 'Arn'),
          JSON.parse(properties.DefinitionString),
        ]),
    );
    const machines = new Map(
      [...definitions].map(([machine, json]) => [machine, definitionSchema.parse(json)]),
    );
    const definitionOf = (machine: string) => {
      const definition = machines.get(machine);
      if (!definition) throw new AwsError('StateMachineDoesNotExist', `There is no ${machine}`);
      return definition;
    };

    const folder = (name: 'running' | 'ended', file = '') =>
      join(host.dataDir, 'executions', name, file);
    const fileOf = (executionArn: string) => `${executionArn.split(':').slice(-2).join('.')}.json`;
    const read = (path: string) =>
      new SavedFile(path, executionSchema, () => {
        throw new AwsError('ExecutionDoesNotExist', 'There is no such execution');
      });
    mkdirSync(folder('running'), { recursive: true });
    mkdirSync(folder('ended'), { recursive: true });
    const running = new Map(
      readdirSync(folder('running'))
        .filter((file) => file.endsWith('.json'))
        .map((file) => [file, read(folder('running', file))]),
    );
    const active = new Set<string>();
    let poller: NodeJS.Timeout | undefined;

    const surroundings = {
      now: clock.now,
      invoke: (target: string, event: unknown) => functions.of(host).invoke(target, event),
    };
    const isDue = ({ value }: SavedFile<Execution>) => value.wakeAt <= clock.now();
    const advance = async (file: string, saved: SavedFile<Execution>) => {
      while (saved.value.status === 'RUNNING' && isDue(saved)) {
        const run = async () =>
          runState(definitionOf(saved.value.stateMachineArn), saved.value, surroundings);
        const change = await run().catch((error: unknown) => {
          host.print(`The execution ${file} failed: ${messageOf(error)}`);
          return { status: 'FAILED' as const };
        });
        // A task that the host's stop cut short runs again at the next start.
        if (!poller) return;
        saved.value = { ...saved.value, ...change };
        saved.save();
      }
      if (saved.value.status === 'RUNNING') return;
      renameSync(folder('running', file), folder('ended', file));
      running.delete(file);
    };
    const poll = () => {
      for (const [file, saved] of running) {
        if (!poller || active.has(file) || !isDue(saved)) continue;
        active.add(file);
        void advance(file, saved).finally(() => active.delete(file));
      }
    };

    const states = dispatch<AwsCall>({
      StartExecution(call) {
        const { stateMachineArn, name, input } = startSchema.parse(call.input);
        call.authorize('states:StartExecution', stateMachineArn);
        const { StartAt: state } = definitionOf(stateMachineArn);
        const executionArn = `${stateMachineArn.replace(':stateMachine:', ':execution:')}:${name}`;
        const file = fileOf(executionArn);
        const data = dataSchema.parse(JSON.parse(input));
        // As on AWS, a repeat succeeds only with the same input, and only while it runs.
        if (
          (running.get(file)?.value.input ?? input) !== input ||
          existsSync(folder('ended', file))
        ) {
          throw new AwsError('ExecutionAlreadyExists', `${executionArn} already exists`);
        }
        if (!running.has(file)) {
          const fresh = { stateMachineArn, input, state, data, retries: {}, wakeAt: 0 };
          const initial = (): Execution => ({ ...fresh, status: 'RUNNING' });
          running.set(file, new SavedFile(folder('running', file), executionSchema, initial));
          poll();
        }
        return { executionArn, startDate: clock.now() / SECOND };
      },
      DescribeExecution(call) {
        const { executionArn } = z.object({ executionArn: z.string() }).parse(call.input);
        call.authorize('states:DescribeExecution', executionArn);
        const file = fileOf(executionArn);
        const { status } = (running.get(file) ?? read(folder('ended', file))).value;
        return { executionArn, status };
      },
    });

    return {
      aws: { states },
      /** As synthesized, by ARN. */
      definitions,
      start: () => (poller = setInterval(poll, POLL_MS)),
      stop: () => {
        clearInterval(poller);
        poller = undefined;
      },
      isBusy: () => [...running.values()].some(isDue),
    };
  },
);
