import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import * as z from 'zod';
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
  AuthorizerId: z.string().optional(),
});

const replySchema = z.object({
  statusCode: z.int(),
  headers: z.record(z.string(), z.string()).default({}),
  body: z.string().max(MAX_PAYLOAD_BYTES).default(''),
  isBase64Encoded: z.boolean().default(false),
});

const authorizerSchema = z.object({
  AuthorizerUri: z.string(),
  EnableSimpleResponses: z.boolean().optional(),
  AuthorizerResultTtlInSeconds: z.int().optional(),
  IdentitySource: z.array(z.string()),
});

/** The one kind that the HTTP API supports here: uncached, so asked about every request. */
const uncachedSchema = authorizerSchema.extend({
  EnableSimpleResponses: z.literal(true),
  AuthorizerResultTtlInSeconds: z.literal(0),
  IdentitySource: z.tuple([]),
});

const verdictSchema = z.union([
  z.object({ isAuthorized: z.boolean(), context: z.looseObject({}).default({}) }),
  z.object({ errorMessage: z.literal('Unauthorized') }),
]);

/** The function that an authorizer's URI names. */
export function functionIn(uri = ''): string {
  return /functions\/(.+)\/invocations$/.exec(uri)?.[1] ?? '';
}

function toEvent(request: IncomingMessage, url: URL) {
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
    requestContext: {
      requestId: randomUUID(),
      http: { method: request.method, path: url.pathname },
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
      authorizerId: route.AuthorizerId,
      target: integrations.find(({ id }) => route.Target.endsWith(`/${id}`))?.properties
        .IntegrationUri,
    }));
}

/** API Gateway's HTTP API: the template's routes, its Lambda authorizer, and its own error bodies. */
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

    const authorizers = host.template.resources('AWS::ApiGatewayV2::Authorizer', authorizerSchema);

    const authorize = async (authorizerId: string, event: object) => {
      const { AuthorizerUri } = uncachedSchema.parse(
        authorizers.find(({ id }) => id === authorizerId)?.properties,
      );
      const answer = await functions
        .of(host)
        .invokeQuietly(functionIn(AuthorizerUri), { ...event, type: 'REQUEST' });
      const verdict = verdictSchema.safeParse(answer).data;
      if (!verdict) return { status: 500, message: 'Internal Server Error' };
      if ('errorMessage' in verdict) return { status: 401, message: 'Unauthorized' };
      return verdict.isAuthorized
        ? { lambda: verdict.context }
        : { status: 403, message: 'Forbidden' };
    };

    const serve = async (request: IncomingMessage, response: ServerResponse, url: URL) => {
      const key = `${request.method} ${url.pathname}`;
      const route = routes.find((r) => (r.isGreedy ? key.startsWith(r.prefix) : key === r.prefix));
      if (!route?.target) return sendJson(response, 404, { message: 'Not Found' });

      const body = await readBody(request);
      const asked = toEvent(request, url);
      const authorizer = route.authorizerId
        ? await authorize(route.authorizerId, asked)
        : undefined;
      if (authorizer?.status) {
        return sendJson(response, authorizer.status, { message: authorizer.message });
      }
      if (!body || body.length > MAX_PAYLOAD_BYTES) {
        return sendJson(response, 413, { message: 'Request Entity Too Large' });
      }

      const event = {
        ...asked,
        body: body.length > 0 ? body.toString() : undefined,
        isBase64Encoded: false,
        requestContext: { ...asked.requestContext, authorizer },
      };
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
