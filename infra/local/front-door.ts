import type { IncomingMessage, ServerResponse } from 'node:http';
import { answerAwsJson, sendJson } from './http';
import { iam } from './iam';
import { AwsError, type AwsCall, type Host, type Service } from './service';

/** Stands between a signed call and its service. Tests inject faults here. */
export type Interceptor = (call: AwsCall, proceed: () => Promise<unknown>) => Promise<unknown>;

/**
 * Keeps other web pages out: a rebound DNS name fails on Host, and a cross-site request on Origin.
 */
export function isFromThisMachine({ headers }: IncomingMessage, origin: string): boolean {
  const own = [origin, origin.replace('127.0.0.1', 'localhost')];
  return own.includes(`http://${headers.host}`) && own.includes(headers.origin ?? origin);
}

/** Sends each request on the host's one port to the service that it is for. */
export function frontDoor(host: Host, services: Service[], interceptors: Set<Interceptor>) {
  const awsHandlers = new Map(services.flatMap((service) => Object.entries(service.aws ?? {})));
  const httpHandlers = services
    .flatMap((service) => Object.entries(service.http ?? {}))
    .sort(([a], [b]) => b.length - a.length);

  const answerSigned = (request: IncomingMessage, response: ServerResponse, url: URL) =>
    answerAwsJson(request, response, ({ action, input }) => {
      const scope = /Credential=([^,]+)/.exec(request.headers.authorization ?? '')?.[1] ?? '';
      const [accessKeyId = '', , , service = ''] = scope.split('/');
      const principal = iam.of(host).principalOf(accessKeyId);
      const handle = awsHandlers.get(service);
      if (!handle) throw new AwsError('UnknownOperationException', `No local ${service} service`);
      const call: AwsCall = {
        service,
        action,
        input,
        principal,
        method: request.method ?? '',
        path: url.pathname,
        authorize: (iamAction, resource) => iam.of(host).authorize(principal, iamAction, resource),
      };
      let proceed = async () => handle(call);
      for (const interceptor of interceptors) {
        const inner = proceed;
        proceed = () => interceptor(call, inner);
      }
      return proceed();
    });

  return async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    if (!isFromThisMachine(request, host.origin)) {
      return sendJson(response, 403, { message: `Use ${host.origin}` });
    }
    const url = new URL(`http://${request.headers.host}${request.url}`);
    if (request.headers.authorization?.startsWith('AWS4-')) {
      return answerSigned(request, response, url);
    }
    // The app's settings name 127.0.0.1, and a page on another origin could not call it.
    if (url.origin !== host.origin && request.headers.accept?.includes('text/html')) {
      return response.writeHead(307, { location: host.origin + request.url }).end();
    }
    const handle = httpHandlers.find(([prefix]) => url.pathname.startsWith(prefix))?.[1];
    return handle ? handle(request, response, url) : sendJson(response, 404, {});
  };
}
