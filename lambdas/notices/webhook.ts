import { createHmac, randomBytes } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { SECOND } from '#shared/time/durations';
import { isTestReceiver, publicLookup, webhookProblem } from './webhook-address';

const TIMEOUT_SECONDS = 10;
const SECRET_PREFIX = 'whsec_';

export function newSigningSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

interface Message {
  address: string;
  secret: string;
  id: string;
  body: string;
}

/** Follows the Standard Webhooks scheme, so that receivers can use its libraries. */
function signedHeaders({ secret, id, body }: Message) {
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}

/** Resolves to the reply's status. Its body is never read. */
function post(message: Message): Promise<number> {
  const url = new URL(message.address);
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * SECOND);
  const lookup = isTestReceiver(url) ? undefined : publicLookup;
  const options = { method: 'POST', headers: signedHeaders(message), agent: false, lookup, signal };
  return new Promise((resolve, reject) => {
    request(url, options, (reply) => {
      resolve(reply.statusCode ?? 0);
      reply.destroy();
    })
      .on('error', (error) =>
        reject(signal.aborted ? new Error(`No answer within ${TIMEOUT_SECONDS} seconds`) : error),
      )
      .on('close', () => reject(new Error('The receiver closed the connection')))
      .end(message.body);
  });
}

export async function sendWebhook(message: Message): Promise<void> {
  const problem = webhookProblem(message.address);
  if (problem) throw new Error(problem);
  const status = await post(message);
  if (status >= 200 && status < 300) return;
  const isRedirect = status >= 300 && status < 400;
  throw new Error(
    `The receiver answered ${status}${isRedirect ? '. Redirects are not followed' : ''}`,
  );
}
