import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { errorBodySchema } from '#shared/api/errors';
import { hasBody, pathParameterNames, toHttpRequest } from '#shared/api/operation';
import { operations } from '#shared/api/operations';
import { MINUTE } from '#shared/time/durations';
import { tables, useFixture } from '../support/operation-rows';
import { ADMIN } from '../support/portal';

// A fixed seed keeps CI steady. Set these two to search further.
const numRuns = Number(process.env.FUZZ_RUNS ?? 15);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const fixture = useFixture();
const rows = Object.assign({}, ...Object.values(tables));

const ODD_TEXT = [
  '',
  ' ',
  '\u0000',
  '\ud800',
  '📡',
  '__proto__',
  'constructor',
  '#',
  '%',
  'a/b',
  '-1',
  '1e999',
  '0000-00-00',
  '9999-12-31T23:59:59Z',
  '<b>',
  '\ufdfa',
];
const ODD_NUMBERS = [0, -1, 0.1, 1e-200, 1e21, 2 ** 53 - 1, -(2 ** 53 - 1), 1e308];

/** Values at and round the edges of what a field's JSON Schema allows. */
function edgesOf(schema) {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return fc.oneof(...options.map(edgesOf));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.const !== undefined) return fc.constant(schema.const);
  switch (schema.type) {
    case 'string': {
      const longest = fc
        .constantFrom('x', '語', '\ufdfa')
        .map((each) => each.repeat(schema.maxLength ?? 3000));
      return fc.oneof(fc.constantFrom(...ODD_TEXT), longest, fc.string({ unit: 'binary' }));
    }
    case 'integer':
    case 'number':
      return fc.constantFrom(...ODD_NUMBERS, schema.minimum ?? 0, schema.maximum ?? 0);
    case 'array':
      return fc.oneof(
        fc.array(edgesOf(schema.items ?? {}), { maxLength: 3 }),
        edgesOf(schema.items ?? {}).map((item) => [item, item]),
      );
    case 'object':
      return fc.record(
        Object.fromEntries(fieldsOf(schema).map(([name, field]) => [name, edgesOf(field)])),
      );
    default:
      return fc.jsonValue({ maxDepth: 2 });
  }
}

function fieldsOf(schema) {
  return (schema.anyOf ?? schema.oneOf ?? [schema]).flatMap((each) =>
    Object.entries(each.properties ?? {}),
  );
}

/** What a URL can carry: well-formed text, and no segment that would be resolved away. */
function inAddress(value) {
  return String(JSON.stringify(value) ?? '').length > 1500
    ? 'x'.repeat(1500)
    : `${typeof value === 'object' ? JSON.stringify(value) : value}`
        .toWellFormed()
        .replace(/^\.*$/, '-');
}

const fuzzed = operations
  .map((operation) => [
    operation.id,
    operation,
    fieldsOf(z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' })),
  ])
  .filter(([, , fields]) => fields.length > 0);

it.each(fuzzed)(
  '%s answers odd input with success or a clear 4xx',
  async (id, operation, fields) => {
    const { portal } = fixture;
    portal.clock.advance(2 * MINUTE);
    const change = fc.oneof(
      ...fields.map(([name, field]) =>
        fc.tuple(
          fc.constant(name),
          fc.oneof({ arbitrary: edgesOf(field), weight: 4 }, { arbitrary: edgesOf({}), weight: 1 }),
        ),
      ),
    );
    const property = fc.asyncProperty(change, async ([name, value]) => {
      const isInBody =
        hasBody(operation.method) && !pathParameterNames(operation.path).includes(name);
      const input = {
        ...(await rows[id][1]?.(fixture)),
        [name]: isInBody ? value : inAddress(value),
      };
      const { path, body } = toHttpRequest(operation, input);
      const reply = await portal.request(
        ADMIN,
        operation.method,
        path.replace('/api/v1', ''),
        body,
      );
      expect(reply.status, portal.printed.at(-1)).toBeLessThan(500);
      if (reply.status >= 400) expect(errorBodySchema.parse(reply.body).error.message).not.toBe('');
    });
    await fc.assert(property, { numRuns, seed, endOnFailure: true });
  },
);
