import { schemaBreaks } from './schema-breaks';

const jsonOf = (message) => message?.content['application/json'].schema ?? { type: 'object' };

/** Path and query parameters, as the fields of one object. */
function parametersOf({ parameters }) {
  const nameOf = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map((each) => [nameOf(each), each.schema])),
    required: parameters.filter((each) => each.required).map(nameOf),
  };
}

function operationBreaks(old, now, name) {
  if (!now) return [`${name} is gone`];
  const shutOut = old['x-roles'].filter((role) => !now['x-roles'].includes(role));
  const needsToken = old.security.length === 0 && now.security.length > 0;
  const replies = Object.entries(old.responses).flatMap(([status, reply]) =>
    now.responses[status]
      ? schemaBreaks(jsonOf(reply), jsonOf(now.responses[status]), 'output', `${name} reply`)
      : [`${name} no longer answers ${status}`],
  );
  return [
    ...(now.operationId === old.operationId ? [] : [`${name} is no longer ${old.operationId}`]),
    ...shutOut.map((role) => `${name} shuts out ${role}`),
    ...(needsToken ? [`${name} now needs a token`] : []),
    ...schemaBreaks(parametersOf(old), parametersOf(now), 'input', `${name} parameters`),
    ...schemaBreaks(jsonOf(old.requestBody), jsonOf(now.requestBody), 'input', `${name} body`),
    ...replies,
  ];
}

/** How an OpenAPI document fails the callers of an older one. */
export function apiBreaks(old, now): string[] {
  const operations = Object.entries(old.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, operation]) =>
      operationBreaks(operation, now.paths[path]?.[method], `${method.toUpperCase()} ${path}`),
    ),
  );
  return [
    ...(now.servers[0].url === old.servers[0].url ? [] : [`${old.servers[0].url} has moved`]),
    ...operations,
    ...schemaBreaks(old.components.schemas.Error, now.components.schemas.Error, 'output', 'Error'),
  ];
}

/** Both are `{command: {flag: {takesValue, default}}}`. */
export function flagBreaks(old, now): string[] {
  return Object.entries(old).flatMap(([command, flags]) =>
    Object.entries(flags).flatMap(([flag, was]) => {
      const is = now[command]?.[flag];
      if (!is) return [`${command} ${flag} is gone`];
      if (is.takesValue !== was.takesValue) return [`${command} ${flag} takes other arguments`];
      return is.default === was.default ? [] : [`${command} ${flag} has another default`];
    }),
  );
}

/** Where a reply no longer says what a saved one did. A saved `VARIES` stands for any value. */
export function answerBreaks(saved, now, path: string): string[] {
  if (now === undefined) return [`${path} is gone`];
  if (saved === VARIES) return [];
  const differs = [`${path} was ${JSON.stringify(saved)} and is ${JSON.stringify(now)}`];
  if (!isNested(saved) || !isNested(now)) return saved === now ? [] : differs;
  if (Array.isArray(saved) && saved.length !== now.length)
    return [`${path} had ${saved.length} entries and has ${now.length}`];
  return Object.keys(saved).flatMap((key) => answerBreaks(saved[key], now[key], `${path}.${key}`));
}

export const VARIES = '(varies)';
const isNested = (value) => typeof value === 'object' && value !== null;

/** What two replies to one question share. The rest depends on the moment or the port. */
export function commonPart(one, other) {
  if (!isNested(one) || !isNested(other)) return one === other ? one : VARIES;
  if (Array.isArray(one))
    return one.length === other.length
      ? one.map((each, at) => commonPart(each, other[at]))
      : VARIES;
  const keys = Object.keys(one).filter((key) => key in other);
  return Object.fromEntries(keys.map((key) => [key, commonPart(one[key], other[key])]));
}
