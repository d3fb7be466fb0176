import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { errorBodySchema } from '#shared/api/errors';
import { hasBody, pathParameterNames, toHttpRequest } from '#shared/api/operation';
import { operations } from '#shared/api/operations';
import { SECOND } from '#shared/time/durations';
import { seedOf } from '../../infra/simulator/random';
import { tables, useFixture } from '../support/operation-rows';
import { ADMIN } from '../support/portal';
import { PRODUCT_ID } from '../support/requests';

// Odd values for each field. A fixed seed keeps CI steady. Set these two to search further.
const numRuns = Number(process.env.FUZZ_RUNS ?? 2);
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

/** As long, but unlike any other field's text, which the leak watch would take for the password. */
const asPassword = (value) => (typeof value === 'string' ? value.replace(/^.{3}/, 'Zq7') : value);

/** Every field as `[path, schema]`, with those inside objects and inside an array's first item. */
function pathsIn(schema, parent = []) {
  const items = (schema.anyOf ?? [schema]).flatMap((each) => (each.items ? [[0, each.items]] : []));
  return [...fieldsOf(schema), ...items].flatMap(([key, field]) => [
    [[...parent, key], field],
    ...pathsIn(field, [...parent, key]),
  ]);
}

/** A copy with one field changed. JSON and addresses leave out a field that is undefined. */
function changed(input, [key, ...rest], value) {
  const copy = typeof key === 'number' ? [...(input ?? [])] : { ...input };
  copy[key] = rest.length > 0 ? changed(copy[key], rest, value) : value;
  return copy;
}

/** What the other kinds of request need beside the row's unlocking. Neither can open a line. */
const KIND_FIELDS = {
  activation: {
    address: '1 Example Road, Harare',
    kitId: 'KIT-UNKNOWN',
    productId: PRODUCT_ID,
    serviceLineName: 'Example Site',
  },
  address_change: { address: '1 Example Road, Harare' },
};

/** Each field of each form that the input takes, with what makes the row's input that form. */
function targetsOf(operation) {
  const schema = z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' });
  return (schema.anyOf ?? schema.oneOf ?? [schema]).flatMap((form) => {
    const type = form.properties?.type?.const;
    const base = type && { type, ...KIND_FIELDS[type] };
    return pathsIn(form).map(([path, field]) => ({ path, field, base }));
  });
}

const validInput = async ({ id }) => (await rows[id][1]?.(fixture)) ?? {};

function send(operation, { path, body }) {
  return fixture.portal.request(ADMIN, operation.method, path.replace('/api/v1', ''), body);
}

const fuzzed = operations
  .map((operation) => [operation.id, operation, targetsOf(operation)])
  .filter(([, , targets]) => targets.length > 0);

it.each(fuzzed)(
  '%s answers each field, odd or left out, with success or a clear 4xx',
  async (id, operation, targets) => {
    const { portal } = fixture;
    for (const { path, field, base } of targets) {
      const isInBody =
        hasBody(operation.method) && !pathParameterNames(operation.path).includes(path[0]);
      const odd = fc.oneof(
        { arbitrary: edgesOf(field), weight: 4 },
        { arbitrary: edgesOf({}), weight: 1 },
      );
      // One seed for all would give every field of a type the same few values.
      const values = fc
        .sample(odd, { numRuns, seed: seedOf(`${seed} ${id} ${path}`) })
        .map((value) => (/password$/i.test(path.at(-1)) ? asPassword(value) : value));
      for (const value of [undefined, ...(isInBody ? values : values.map(inAddress))]) {
        // Keeps Starlink's request budget from answering in the handler's place.
        portal.clock.advance(10 * SECOND);
        const input = changed({ ...(await validInput(operation)), ...base }, path, value);
        const { status, body } = await send(operation, toHttpRequest(operation, input));
        const change = `${path.join('.')} = ${JSON.stringify(value)?.slice(0, 200)}`;
        expect(status, `${change}\n${portal.printed.at(-1)}`).toBeLessThan(500);
        if (status >= 400) expect(errorBodySchema.parse(body).error.message, change).not.toBe('');
      }
    }
  },
);

it('refuses a body that is not a JSON object, on every operation that takes one', async () => {
  const bodies = ['null', '[]', '"text"', '7', 'true', '{'];
  for (const [at, operation] of operations.filter(({ method }) => hasBody(method)).entries()) {
    const path = operation.path.replaceAll(/{\w+}/g, 'x');
    const reply = await send(operation, { path, body: bodies[at % bodies.length] });
    expect(reply, operation.id).toMatchObject({
      status: 400,
      body: { error: { fields: { body: expect.stringContaining('JSON') } } },
    });
  }
});
