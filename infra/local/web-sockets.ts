import { randomBytes } from 'node:crypto';
import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import * as z from 'zod';
import { functions } from './functions';
import { apiRoutes, functionIn } from './http-api';
import { AwsError, defineService, type AwsCall } from './service';
import { arn, plainName } from './template';

/** API Gateway's limit. */
const MAX_MESSAGE_BYTES = 128 * 1024;

const policySchema = z.object({
  principalId: z.string(),
  policyDocument: z.object({ Statement: z.tuple([z.object({ Effect: z.literal('Allow') })]) }),
});
const replySchema = z.object({ statusCode: z.literal(200), body: z.string().optional() });

/** API Gateway's WebSocket API: its three fixed routes, its authorizer, and `@connections`. */
export const webSockets = defineService(
  { 'AWS::ApiGatewayV2::RouteResponse': plainName },
  (host) => {
    const routes = new Map(apiRoutes(host).map((route) => [route.key, route]));
    const connect = routes.get('$connect');
    const authorizer = host.template
      .resources(
        'AWS::ApiGatewayV2::Authorizer',
        z.object({ AuthorizerUri: z.string().optional(), IdentitySource: z.array(z.string()) }),
      )
      .find(({ id }) => id === connect?.authorizerId)?.properties;
    const server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
    const connections = new Map<string, WebSocket>();

    const invoke = (uri: string | undefined, event: object) =>
      functions.of(host).invokeQuietly(functionIn(uri), event);

    const runRoute = async (routeKey: string, context: object, body?: string) => {
      const event = { requestContext: { routeKey, ...context }, body };
      return replySchema.safeParse(await invoke(routes.get(routeKey)?.target, event)).data;
    };

    const serve = (socket: WebSocket, context: { connectionId: string }) => {
      connections.set(context.connectionId, socket);
      socket.on('error', () => socket.terminate());
      socket.on('message', async (data) => {
        const reply = await runRoute(
          '$default',
          { ...context, eventType: 'MESSAGE' },
          String(data),
        );
        if (reply?.body) socket.send(reply.body);
      });
      socket.on('close', () => {
        connections.delete(context.connectionId);
        void runRoute('$disconnect', { ...context, eventType: 'DISCONNECT' });
      });
    };

    const upgrade = async (request: IncomingMessage, stream: Duplex, head: Buffer) => {
      stream.on('error', () => stream.destroy());
      const refuse = (status: number) =>
        void stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`);
      const [path, query] = (request.url ?? '').split('?');
      const parameters = Object.fromEntries(new URLSearchParams(query));
      const isIdentified = authorizer?.IdentitySource.every(
        (source) => parameters[source.replace('route.request.querystring.', '')],
      );
      if (!isIdentified) return refuse(401);

      const methodArn = arn('execute-api', `${connect?.apiId}${path}/$connect`);
      const event = { type: 'REQUEST', methodArn, queryStringParameters: parameters };
      const allowed = policySchema.safeParse(await invoke(authorizer?.AuthorizerUri, event)).data;
      if (!allowed) return refuse(403);

      const context = {
        connectionId: `${randomBytes(11).toString('base64url')}=`,
        authorizer: { principalId: allowed.principalId },
      };
      if (!(await runRoute('$connect', { ...context, eventType: 'CONNECT' }))) return refuse(502);
      server.handleUpgrade(request, stream, head, (socket) => serve(socket, context));
    };

    const manageConnection = (call: AwsCall) => {
      const [, stage, , connectionId = ''] = call.path.split('/').map(decodeURIComponent);
      const resource = `${connect?.apiId}/${stage}/${call.method}/@connections/{connectionId}`;
      call.authorize('execute-api:ManageConnections', arn('execute-api', resource));
      const socket = connections.get(connectionId);
      if (!socket) throw new AwsError('GoneException', 'The connection is closed', 410);
      if (call.method === 'DELETE') socket.close();
      else socket.send(JSON.stringify(call.input));
    };

    return {
      aws: { 'execute-api': manageConnection },
      upgrade,
      stop: () => connections.forEach((socket) => socket.terminate()),
    };
  },
);
