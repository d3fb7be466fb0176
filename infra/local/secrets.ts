import { join } from 'node:path';
import * as z from 'zod';
import { SavedFile } from './saved-file';
import { defineService, dispatch, type AwsCall } from './service';
import { arn } from './template';

const requestSchema = z.object({ SecretId: z.string(), SecretString: z.string().optional() });

/** Values lie unencrypted in the data folder, readable by its owner only. */
export const secrets = defineService(
  { 'AWS::SecretsManager::Secret': (id) => ({ Ref: arn('secretsmanager', `secret:${id}`) }) },
  ({ dataDir }) => {
    const schema = z.record(z.string(), z.string());
    const file = new SavedFile<Record<string, string>>(
      join(dataDir, 'secrets.json'),
      schema,
      () => ({}),
    );
    const authorized = (call: AwsCall) => {
      const request = requestSchema.parse(call.input);
      call.authorize(`secretsmanager:${call.action}`, request.SecretId);
      return request;
    };
    const secretsmanager = dispatch<AwsCall>({
      GetSecretValue: (call) => ({ SecretString: file.value[authorized(call).SecretId] ?? '{}' }),
      PutSecretValue(call) {
        const { SecretId, SecretString = '' } = authorized(call);
        file.value[SecretId] = SecretString;
        file.save();
      },
    });
    return { aws: { secretsmanager } };
  },
);
