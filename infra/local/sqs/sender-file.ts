import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { iam } from '../iam';
import type { Host } from '../service';
import { REGION } from '../template';

/** What an outside sender needs to use the local queues, with a key that has only its policy. */
export function writeSenderFile(host: Host): void {
  const { template } = host;
  const sender = {
    endpoint: host.origin,
    region: REGION,
    credentials: iam.of(host).credentialsOf(basename(template.output('RequestSenderPolicyArn'))),
    requestQueueUrl: template.output('RequestQueueUrl'),
    resultQueueUrl: template.output('ResultQueueUrl'),
  };
  const path = join(host.dataDir, 'request-sender.json');
  writeFileSync(path, `${JSON.stringify(sender, null, 2)}\n`, { mode: 0o600 });
}
