import { createHmac, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { SavedFile } from './saved-file';
import { arn, plainName } from './template';
import { AwsError, defineService } from './service';

const oneOrMany = z.union([z.string().transform((one) => [one]), z.array(z.string())]);

const policySchema = z.object({
  Roles: z.array(z.string()).default([]),
  PolicyDocument: z.object({
    Statement: z.array(
      z.object({ Effect: z.literal('Allow'), Action: oneOrMany, Resource: oneOrMany }),
    ),
  }),
});

function matches(patterns: string[], value: string): boolean {
  return patterns.some((pattern) => {
    const escaped = pattern.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*');
    return new RegExp(`^${escaped}$`).test(value);
  });
}

/** Each role and managed policy has an access key, which may do what its statements allow. */
export const iam = defineService(
  {
    'AWS::IAM::Role': (id) => ({ Ref: id, Arn: arn('iam', `role/${id}`) }),
    'AWS::IAM::Policy': plainName,
    'AWS::IAM::ManagedPolicy': (id) => ({ Ref: arn('iam', `policy/${id}`) }),
  },
  ({ template, dataDir }) => {
    const hostKey = new SavedFile(join(dataDir, 'host-key.json'), z.string(), () =>
      randomBytes(32).toString('hex'),
    );
    const policies = [
      ...template.resources('AWS::IAM::Policy', policySchema),
      ...template.resources('AWS::IAM::ManagedPolicy', policySchema),
    ];
    // Signatures are not checked: the key's id is itself the secret, derived from the host's key.
    const keyIdOf = (principal: string) =>
      `LOCAL${createHmac('sha256', hostKey.value).update(principal).digest('hex').slice(0, 32)}`;
    const principals = policies.flatMap(({ id, properties }) => [id, ...properties.Roles]);
    const principalsByKey = new Map(principals.map((each) => [keyIdOf(each), each]));
    const allowed = new Set<string>();

    return {
      http: {},
      credentialsOf: (principal: string) => ({
        accessKeyId: keyIdOf(principal),
        secretAccessKey: 'local',
      }),

      principalOf(accessKeyId: string): string {
        const principal = principalsByKey.get(accessKeyId);
        if (principal) return principal;
        throw new AwsError('UnrecognizedClientException', 'The access key is not valid', 403);
      },

      authorize(principal: string, action: string, resource: string): void {
        const request = `${principal} ${action} ${resource}`;
        if (allowed.has(request)) return;
        const statements = policies
          .filter(({ id, properties }) => id === principal || properties.Roles.includes(principal))
          .flatMap(({ properties }) => properties.PolicyDocument.Statement);
        if (!statements.some((s) => matches(s.Action, action) && matches(s.Resource, resource))) {
          const message = `${principal} is not authorized to perform ${action} on ${resource}`;
          throw new AwsError('AccessDeniedException', message, 403);
        }
        allowed.add(request);
      },
    };
  },
);
