import { appendFileSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as z from 'zod';
import { LAMBDAS_DIR } from '../build/paths';
import { FunctionRunner } from './function-runner';
import { iam } from './iam';
import { defineService, type Host } from './service';
import { arn, plainName, REGION } from './template';

const MAX_LOG_BYTES = 20 * 1024 * 1024;

const functionSchema = z.object({
  Role: z.string(),
  Timeout: z.number().default(3),
  Environment: z.object({ Variables: z.record(z.string(), z.string()) }).optional(),
});

function logWriter(host: Host) {
  const path = join(host.dataDir, 'functions.log');
  let size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return (line: string) => {
    if (size > MAX_LOG_BYTES) {
      renameSync(path, `${path}.1`);
      size = 0;
    }
    appendFileSync(path, `${line}\n`);
    size += line.length;
    if (line.includes('"level":"ERROR"')) host.print(line);
  };
}

/** Dummy keys and a loopback endpoint, so that nothing can reach a real AWS account. */
function awsEnvironment(host: Host, roleArn: string) {
  const { accessKeyId, secretAccessKey } = iam.of(host).credentialsOf(basename(roleArn));
  return {
    TZ: 'UTC',
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_ENDPOINT_URL: host.origin,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: join(host.dataDir, 'no-aws-config'),
    AWS_SHARED_CREDENTIALS_FILE: join(host.dataDir, 'no-aws-config'),
    USER_POOL_ENDPOINT: `${host.origin}/cognito`,
    MAPS_ENDPOINT: `${host.origin}/maps`,
  };
}

export const functions = defineService(
  {
    'AWS::Lambda::Function': (id) => ({ Ref: id, Arn: arn('lambda', `function:${id}`) }),
    'AWS::Lambda::Permission': plainName,
    'AWS::Lambda::EventInvokeConfig': plainName,
  },
  (host) => {
    const log = logWriter(host);
    let isStopped = false;
    const all = host.template
      .resources('AWS::Lambda::Function', functionSchema)
      .map(({ id, metadata, properties }) => {
        const name = basename(String(metadata['aws:asset:path']));
        const variables = properties.Environment?.Variables ?? {};
        const spec = {
          name,
          bundleUrl: pathToFileURL(join(LAMBDAS_DIR, name, 'index.mjs')).href,
          timeoutMs: properties.Timeout * 1000,
          environment: {
            ...variables,
            ...awsEnvironment(host, properties.Role),
            ...host.environment,
          },
          clockOffset: host.clock.offset,
          log,
        };
        const runner = new FunctionRunner(spec, host.threadFor);
        return { name, arn: host.template.attribute(id, 'Arn'), variables, runner };
      });

    /** By ARN, or by the name of its entry file. */
    const find = (target: string) => {
      const found = all.find((each) => each.arn === target || each.name === target);
      if (!found) throw new Error(`The template has no function ${target}`);
      return found;
    };
    const invoke = async (target: string, event: unknown) => {
      if (isStopped) throw new Error('The local host has stopped');
      return find(target).runner.invoke(event);
    };

    return {
      find,
      invoke,
      /** For events and schedules. The function has already logged any failure. */
      invokeQuietly: (target: string, event: unknown) => invoke(target, event).catch(() => null),
      isBusy: () => all.some(({ runner }) => runner.isBusy),
      stop: () => {
        isStopped = true;
        return Promise.all(all.map(({ runner }) => runner.kill()));
      },
    };
  },
);
