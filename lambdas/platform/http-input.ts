import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import * as z from 'zod';
import { ApiError, invalidField } from '#shared/api/errors';
import { API_PREFIX, hasBody, pathParameterNames, type Operation } from '#shared/api/operation';
import type { Route } from './route';

const MAX_BODY_BYTES = 1024 * 1024;

function decodeSegment(name: string, segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw invalidField(name, `${name} is not correctly percent-encoded`);
  }
}

/** The route for a request, and the values in its path. Fixed words win over parameters. */
export function matchRoute(routes: Route[], method: string, rawPath: string) {
  const segments = rawPath.slice(API_PREFIX.length).split('/');
  const fits = ({ operation }: Route) => {
    const pattern = operation.path.split('/');
    return (
      operation.method === method &&
      pattern.length === segments.length &&
      pattern.every((part, at) => (part.startsWith('{') ? segments[at] : part === segments[at]))
    );
  };
  const parameterCount = (route: Route) => pathParameterNames(route.operation.path).length;
  const [route] = routes.filter(fits).sort((a, b) => parameterCount(a) - parameterCount(b));
  if (!route) throw new ApiError(404, 'no_such_route', `There is no ${method} ${rawPath}`);

  const parameters: Record<string, string> = {};
  route.operation.path.split('/').forEach((part, at) => {
    const name = part.slice(1, -1);
    if (part.startsWith('{')) parameters[name] = decodeSegment(name, segments[at] ?? '');
  });
  return { route, parameters };
}

function readBody(event: APIGatewayProxyEventV2): object {
  const bytes = Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > MAX_BODY_BYTES) {
    throw new ApiError(413, 'too_large', 'The request body is larger than 1 MB');
  }
  let body: unknown;
  try {
    body = JSON.parse(bytes.toString() || '{}');
  } catch {
    throw invalidField('body', 'The request body is not valid JSON');
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw invalidField('body', 'The request body must be a JSON object');
  }
  return body;
}

const fieldTypes = new WeakMap<Operation, Map<string, unknown>>();

function fieldTypesOf(operation: Operation): Map<string, unknown> {
  let types = fieldTypes.get(operation);
  if (!types) {
    const { properties } = z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' });
    const fields = Object.entries(properties ?? {});
    types = new Map(fields.map(([name, field]) => [name, typeof field === 'object' && field.type]));
    fieldTypes.set(operation, types);
  }
  return types;
}

/** Addresses hold only text; contracts declare real numbers and booleans. */
function readTextFields(operation: Operation, fields: Record<string, string | undefined>) {
  const types = fieldTypesOf(operation);
  const convert = (name: string, text = '') => {
    const type = types.get(name);
    if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
    const isNumeric = (type === 'integer' || type === 'number') && Number.isFinite(Number(text));
    return isNumeric ? Number(text) : text;
  };
  const given = Object.entries(fields).filter(([, text]) => text !== '');
  return Object.fromEntries(given.map(([name, text]) => [name, convert(name, text)]));
}

export function readInput(
  operation: Operation,
  event: APIGatewayProxyEventV2,
  pathParameters: Record<string, string>,
): object {
  const rest = hasBody(operation.method)
    ? readBody(event)
    : readTextFields(operation, event.queryStringParameters ?? {});
  // API Gateway decodes a path before passing it on, so a value with `/`, `?`, `#` or `%` cannot
  // travel in one. A dash in its place defers to the field of that name in the query or body.
  const inPath = Object.entries(pathParameters).filter(
    ([name, text]) => text !== '-' || !Object.hasOwn(rest, name),
  );
  return { ...rest, ...readTextFields(operation, Object.fromEntries(inPath)) };
}
