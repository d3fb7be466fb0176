import * as z from 'zod';
import { grantsWith, levelNeededFor, roleSchema, rolesWith } from '#shared/access/permissions';
import { scopesWith } from '#shared/access/scopes';
import { errorBodySchema } from './errors';
import { API_PREFIX, hasBody, pathParameterNames, type Operation } from './operation';

function jsonSchema(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

function json(schema: unknown) {
  return { 'application/json': { schema } };
}

function describeInput(operation: Operation) {
  const input = jsonSchema(operation.input, 'input');
  const inPath = pathParameterNames(operation.path);
  const fields = Object.entries(input.properties ?? {});
  const withBody = hasBody(operation.method);
  const parameters = fields
    .filter(([name]) => !withBody || inPath.includes(name))
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? 'path' : 'query',
      required: input.required?.includes(name) ?? false,
      schema,
    }));
  if (!withBody) return { parameters };

  const body = input.properties && {
    properties: Object.fromEntries(fields.filter(([name]) => !inPath.includes(name))),
    required: input.required?.filter((name) => !inPath.includes(name)),
  };
  return { parameters, requestBody: { content: json({ ...input, ...body }) } };
}

function describe(operation: Operation) {
  const { permission } = operation;
  const scopes = permission === 'public' || operation.isForUsersOnly ? [] : scopesWith(permission);
  const schemes = scopes.length > 0 ? [{ cognito: [] }, { apiKey: [] }] : [{ cognito: [] }];
  return {
    operationId: operation.id,
    summary: operation.summary,
    'x-roles': permission === 'public' ? roleSchema.options : rolesWith(permission),
    'x-grants': permission === 'public' ? [] : grantsWith(permission),
    'x-level':
      permission !== 'public' && rolesWith(permission).includes('client')
        ? levelNeededFor(permission)
        : undefined,
    'x-scopes': scopes,
    security: permission === 'public' ? [] : schemes,
    ...describeInput(operation),
    responses: {
      [operation.status ?? 200]: {
        description: 'Success',
        content: operation.mediaType
          ? { [operation.mediaType]: {} }
          : json(jsonSchema(operation.output, 'output')),
      },
      default: { description: 'Failure', content: json({ $ref: '#/components/schemas/Error' }) },
    },
  };
}

export function openApiDocument(operations: Operation[]) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const operation of operations) {
    const methods = (paths[operation.path] ??= {});
    methods[operation.method.toLowerCase()] = describe(operation);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Starlink Portal API', version: '1' },
    servers: [{ url: API_PREFIX }],
    paths,
    components: {
      securitySchemes: {
        cognito: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' },
        apiKey: { type: 'http', scheme: 'bearer', description: "An API key's secret" },
      },
      schemas: { Error: jsonSchema(errorBodySchema, 'output') },
    },
  };
}
