import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Clock } from './clock';
import type { FunctionThread, ThreadSpec } from './function-thread';
import type { Naming, Template } from './template';

/** A failure in the shape of an AWS service's, which the SDK turns into a named exception. */
export class AwsError extends Error {
  constructor(
    readonly type: string,
    message: string,
    readonly status = 400,
    readonly details: object = {},
  ) {
    super(message);
  }
}

/** A signed call by an AWS SDK client. */
export interface AwsCall {
  /** The name that it was signed for, such as `dynamodb`. */
  service: string;
  /** From `X-Amz-Target`. Empty for REST services, which go by method and path. */
  action: string;
  method: string;
  path: string;
  input: unknown;
  /** The logical id of the role or policy whose key signed it. */
  principal: string;
  /** Throws unless the principal's IAM statements allow this. */
  authorize(action: string, resource: string): void;
}

export interface HostOptions {
  port: number;
  dataDir: string;
  clock: Clock;
  /** Set in every function, over what the template says. */
  environment: Record<string, string>;
  /** With `manual`, a schedule fires only when told to. */
  schedules: 'automatic' | 'manual';
  /** Where a function's cold start gets its thread, if not a new one. */
  threadFor?(spec: ThreadSpec): FunctionThread;
  /** Where lines meant for the person at the terminal go. */
  print(line: string): void;
}

export interface Host extends HostOptions {
  origin: string;
  template: Template;
}

export interface Service {
  /** Answers signed calls, by the name that they are signed for. */
  aws?: Record<string, (call: AwsCall) => unknown>;
  /** Answers unsigned HTTP requests, by path prefix. The longest prefix wins. */
  http?: Record<string, (request: IncomingMessage, response: ServerResponse, url: URL) => unknown>;
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Runs once every service exists. */
  start?(): unknown;
  stop?(): unknown;
  /** Whether work is under way that will end without the clock being moved. */
  isBusy?(): boolean;
}

export interface ServiceDefinition<Running extends Service = Service> {
  resources: Record<string, Naming>;
  create(host: Host): Promise<Running>;
  /** The instance that runs in a host. */
  of(host: Host): Running;
}

/** A stand-in for one AWS service: the resource types that it runs, and how to start it. */
export function defineService<Running extends Service>(
  resources: Record<string, Naming>,
  create: (host: Host) => Running | Promise<Running>,
): ServiceDefinition<Running> {
  const instances = new WeakMap<Host, Running>();
  return {
    resources,
    async create(host) {
      const instance = await create(host);
      instances.set(host, instance);
      return instance;
    },
    of(host) {
      const instance = instances.get(host);
      if (!instance)
        throw new Error(`The service for ${Object.keys(resources)} is not running yet`);
      return instance;
    },
  };
}

/** Picks a handler by the call's action. */
export function dispatch<Call extends { action: string }>(
  actions: Record<string, (call: Call) => unknown>,
) {
  return (call: Call) => {
    const handle = Object.hasOwn(actions, call.action) ? actions[call.action] : undefined;
    if (handle) return handle(call);
    throw new AwsError('UnknownOperationException', `The local host lacks ${call.action}`);
  };
}
