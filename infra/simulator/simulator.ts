import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Access } from './access';
import { refusal, type SimReply } from './endpoint';
import { Faults } from './faults';
import { answer } from './routing';
import { Store } from './store';

const API = '/api/public/v2';
const TOKEN_PATH = '/api/auth/connect/token';

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/**
 * Starlink's v2 API on 127.0.0.1, since Starlink has no test environment. It emits `call` with
 * `{ method, path, query, body, reply }` for each call that it answers.
 */
export class Simulator extends EventEmitter {
  readonly store: Store;
  readonly faults = new Faults();
  readonly access: Access;
  origin = '';

  private readonly server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    this.serve(request, response).catch((error: unknown) => {
      if (!request.socket.destroyed) response.writeHead(500).end(String(error));
    });
  });

  /** With a null `statePath`, nothing is saved. */
  constructor(
    statePath: string | null,
    readonly now: () => number,
  ) {
    super();
    this.store = new Store(statePath);
    this.access = new Access(this.store, now);
  }

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const address = this.server.address();
    this.origin = `http://127.0.0.1:${typeof address === 'object' && address?.port}`;
    return this;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams: query } = new URL(request.url ?? '', this.origin);
    const method = request.method ?? '';
    const path = pathname === TOKEN_PATH ? '/token' : pathname.replace(API, '');
    const rawBody = await text(request);
    const body = parseJson(rawBody);
    const hungUp = new AbortController();
    response.on('close', () => hungUp.abort());

    const fault = this.faults.take(method, path);
    if (fault === 'request-lost') return void request.socket.destroy();
    let reply: SimReply;
    if (typeof fault === 'object' && 'refusal' in fault) reply = refusal(fault.refusal);
    else if (typeof fault === 'object') {
      const wait = fault.retryAfterSeconds;
      reply = { status: fault.status, headers: wait ? { 'retry-after': String(wait) } : {} };
    } else if (pathname === TOKEN_PATH)
      reply = this.access.grantToken(new URLSearchParams(rawBody));
    else if (!pathname.startsWith(API)) reply = { status: 404 };
    else reply = await this.answerApi(request, path, { query, body, signal: hungUp.signal });

    this.emit('call', { method, path, query, body, reply });
    if (fault === 'reply-lost') request.socket.destroy();
    else if (fault !== 'reply-hangs') {
      const type = reply.body === undefined ? {} : { 'content-type': 'application/json' };
      const json = JSON.stringify(reply.body);
      response
        .writeHead(reply.status, { ...type, ...reply.headers })
        .end(reply.rewrite?.(json) ?? json);
    }
  }

  private async answerApi(
    { method, headers }: IncomingMessage,
    path: string,
    input: { query: URLSearchParams; body: unknown; signal: AbortSignal },
  ): Promise<SimReply> {
    const credential = this.access.credentialOf(headers.authorization);
    if (!credential) return { status: 401 };
    const { accountNumber, forbiddenPaths } = credential;
    const limited = this.access.admit(accountNumber);
    if (limited) return limited;

    const lacksJsonType =
      (method === 'POST' || method === 'PUT') && !headers['content-type']?.includes('json');
    if (lacksJsonType || forbiddenPaths.some((each) => path.startsWith(each)))
      return { status: 403 };
    const { store, faults, now } = this;
    return answer(`${method} ${path}`, { ...input, store, faults, now, credential, accountNumber });
  }
}
