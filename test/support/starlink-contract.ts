import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

const path = process.env.STARLINK_OPENAPI;

export const hasStarlinkOpenApi = Boolean(path);

function queryValue(values, schema) {
  const convert = (text, { type }) => (type === 'string' ? text : JSON.parse(text));
  return schema.type === 'array'
    ? values.map((each) => convert(each, schema.items))
    : convert(values[0], schema);
}

/**
 * Checks calls that the simulator answered against Starlink's OpenAPI file: what the client sent,
 * and what came back. Operations that the file does not declare are listed in `undeclared`.
 */
export function checkAgainstStarlink(calls) {
  // `nullable` without `type` is legal in OpenAPI 3.0, where it means nothing, but Ajv refuses it.
  const document = JSON.parse(readFileSync(path, 'utf8'), (_key, value) =>
    value?.nullable && !value.type ? { ...value, nullable: undefined } : value,
  );
  const ajv = addFormats(new Ajv({ strict: false, allErrors: true, logger: false }));
  const validators = new Map();
  const problems = new Set();
  const validate = (what, schema, value) => {
    if (!validators.has(schema))
      validators.set(schema, ajv.compile({ ...schema, components: document.components }));
    const check = validators.get(schema);
    if (!check(value)) problems.add(`${what}: ${ajv.errorsText(check.errors.slice(0, 3))}`);
  };

  const templates = Object.keys(document.paths).sort(
    (a, b) => a.split('{').length - b.split('{').length,
  );
  const checked = new Set();
  const undeclared = new Set();
  for (const call of calls) {
    const method = call.method.toLowerCase();
    const template = templates.find(
      (each) =>
        document.paths[each][method] &&
        new RegExp(`^${each.replace(/\{.+?\}/g, '[^/]+')}$`).test(`/public/v2${call.path}`),
    );
    if (!template) {
      undeclared.add(`${call.method} ${call.path}`);
      continue;
    }
    const name = `${call.method} ${template.replace('/public/v2', '')}`;
    const operation = document.paths[template][method];
    checked.add(name);

    for (const key of new Set(call.query.keys())) {
      const parameter = operation.parameters?.find(
        (each) => each.in === 'query' && each.name === key,
      );
      if (parameter)
        validate(
          `${name} ?${key}`,
          parameter.schema,
          queryValue(call.query.getAll(key), parameter.schema),
        );
      else problems.add(`${name} has no parameter ${key}`);
    }
    const bodySchema = operation.requestBody?.content['application/json']?.schema;
    if (bodySchema) validate(`${name} request`, bodySchema, call.body);
    else if (call.body !== undefined) problems.add(`${name} takes no body`);

    const response = operation.responses[call.reply.status];
    const replySchema = response?.content?.['application/json']?.schema;
    if (replySchema && call.reply.body)
      validate(`${name} reply`, replySchema, JSON.parse(JSON.stringify(call.reply.body)));
    if (!response && call.reply.status < 300)
      problems.add(`${name} never answers ${call.reply.status}`);
  }
  return {
    problems: [...problems],
    checked: [...checked].sort(),
    undeclared: [...undeclared].sort(),
  };
}
