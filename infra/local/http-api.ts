import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import * as z from 'zod';
import { cognito } from './cognito/service';
import { functions } from './functions';
import { readBody, sendJson } from './http';
import { defineService, type Host } from './service';
import { plainName } from './template';

/** Lambda's limit on a request and on a reply. */
const MAX_PAYLOAD_BYTES = 6 * 1024 * 1024;

const routeSchema = z.object({
  ApiId: z.string(),
  RouteKey: z.string(),
  Target: z.string(),
  AuthorizationType: z.string().default('NONE'),
  AuthorizerId: z.string().optional(),
});

const replySchema = z.object({
  statusCode: z.int(),
  headers: z.record(z.string(), z.string()).default({}),
  body: z.string().max(MAX_PAYLOAD_BYTES).default(''),
  isBase64Encoded: z.boolean().default(false),
});

function toEvent(request: IncomingMessage, url: URL, body: Buffer, claims: object | null) {
  const query = [...url.searchParams.keys()].map((name) => [
    name,
    url.searchParams.getAll(name).join(),
  ]);
  return {
    version: '2.0',
    rawPath: url.pathname,
    rawQueryString: url.search.slice(1),
    queryStringParameters: query.length > 0 ? Object.fromEntries(query) : undefined,
    headers: request.headers,
    body: body.length > 0 ? body.toString() : undefined,
    isBase64Encoded: false,
    requestContext: {
      requestId: randomUUID(),
      http: { method: request.method, path: url.pathname },
      authorizer: claims ? { jwt: { claims } } : undefined,
    },
  };
}

/** The routes of the HTTP API and of the WebSocket API, which share their resource types. */
export function apiRoutes({ template }: Host) {
  const integrations = template.resources(
    'AWS::ApiGatewayV2::Integration',
    z.object({ IntegrationUri: z.string() }),
  );
  return template
    .resources('AWS::ApiGatewayV2::Route', routeSchema)
    .map(({ properties: route }) => ({
      apiId: route.ApiId,
      key: route.RouteKey,
      needsToken: route.AuthorizationType === 'JWT',
      authorizerId: route.AuthorizerId,
      target: integrations.find(({ id }) => route.Target.endsWith(`/${id}`))?.properties
        .IntegrationUri,
    }));
}

/** API Gateway's HTTP API: the template's routes, its JWT authorizer, and its own error bodies. */
export const httpApi = defineService(
  {
    'AWS::ApiGatewayV2::Api': (id, origin) => ({
      Ref: id,
      ApiEndpoint: id.includes('WebSocketApi') ? origin.replace('http', 'ws') : origin,
    }),
    'AWS::ApiGatewayV2::Route': plainName,
    'AWS::ApiGatewayV2::Integration': plainName,
    'AWS::ApiGatewayV2::Authorizer': plainName,
    'AWS::ApiGatewayV2::Stage': plainName,
  },
  (host) => {
    const routes = apiRoutes(host)
      .map((route) => ({
        ...route,
        prefix: route.key.replace('{proxy+}', ''),
        isGreedy: route.key.endsWith('{proxy+}'),
      }))
      .sort((a, b) => b.prefix.length - a.prefix.length);

    const serve = async (request: IncomingMessage, response: ServerResponse, url: URL) => {
      const key = `${request.method} ${url.pathname}`;
      const route = routes.find((r) => (r.isGreedy ? key.startsWith(r.prefix) : key === r.prefix));
      if (!route?.target) return sendJson(response, 404, { message: 'Not Found' });

      const body = await readBody(request);
      const token = request.headers.authorization?.replace(/^Bearer /i, '') ?? '';
      const claims = route.needsToken ? await cognito.of(host).tokens.verify(token) : null;
      if (route.needsToken && !claims) return sendJson(response, 401, { message: 'Unauthorized' });
      if (!body || body.length > MAX_PAYLOAD_BYTES) {
        return sendJson(response, 413, { message: 'Request Entity Too Large' });
      }

      const event = toEvent(request, url, body, claims);
      const reply = replySchema.safeParse(
        await functions.of(host).invokeQuietly(route.target, event),
      );
      if (!reply.success) return sendJson(response, 500, { message: 'Internal Server Error' });
      const { statusCode, headers, body: text, isBase64Encoded } = reply.data;
      const bytes = Buffer.from(text, isBase64Encoded ? 'base64' : 'utf8');
      response.writeHead(statusCode, { ...headers, 'content-length': bytes.length }).end(bytes);
    };
    return { http: { '/api/': serve } };
  },
);
