import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { ListQueuesCommand, SQSClient } from '@aws-sdk/client-sqs';
import { expect, it } from 'vitest';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { lambdaHandler } from '../../lambdas/platform/handler';

it('gives every SDK client the time-outs', () => {
  const clients = ['lambdas', 'infra/cli']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`))
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .map((path) => readFileSync(path, 'utf8'))
    .filter((source) => source.includes('@aws-sdk/client-'))
    .flatMap((source) => source.match(/new (?!Starlink)\w+Client\([^)]*/g) ?? []);
  expect(clients.length).toBeGreaterThan(10);
  expect(clients.filter((client) => !/AWS_TIMEOUTS|clientConfig/.test(client))).toEqual([]);
});

it('fails a call that AWS never answers', async ({ onTestFinished }) => {
  const silent = createServer(() => {}).listen(0, '127.0.0.1');
  onTestFinished(() => void silent.close().closeAllConnections());
  await once(silent, 'listening');
  const sqs = new SQSClient({
    requestHandler: { ...AWS_TIMEOUTS.requestHandler, requestTimeout: 20 },
    endpoint: `http://127.0.0.1:${silent.address().port}`,
    region: 'us-east-1',
    credentials: { accessKeyId: 'none', secretAccessKey: 'none' },
    maxAttempts: 1,
  });
  await expect(sqs.send(new ListQueuesCommand({}))).rejects.toMatchObject({ name: 'TimeoutError' });
});

it('does not return from a handler while its work goes on', async () => {
  const handler = lambdaHandler(() => new Promise((done) => setTimeout(done, 50, 'finished')));
  const context = { awsRequestId: 'r', getRemainingTimeInMillis: () => 10 };
  expect(await handler({}, context)).toBe('finished');
});
