import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { openApiDocument } from '#shared/api/openapi';
import { answerBreaks, apiBreaks, commonPart, flagBreaks, VARIES } from './interface-breaks';
import { schemaBreaks } from './schema-breaks';

const text = z.string();
const object = z.object;
const compare = (io, old, now) =>
  schemaBreaks(z.toJSONSchema(old, { io }), z.toJSONSchema(now, { io }), io, 'x');
const kind = (name, fields = {}) => object({ type: z.literal(name), ...fields });

describe('an input', () => {
  it.each([
    ['x.a is gone', object({ a: text }), object({})],
    ['x.b is now required', object({}), object({ b: text })],
    ['x.a is now required', object({ a: text.optional() }), object({ a: text })],
    ['x no longer takes null', text.nullable(), text],
    ['x no longer takes number', z.number(), z.int()],
    ['x is narrowed by maxLength 5', text.max(6), text.max(5)],
    ['x is narrowed by minimum 1', z.number(), z.number().min(1)],
    ['x is narrowed by maxItems 2', z.array(text), z.array(text).max(2)],
    ['x[] is narrowed by pattern "^a"', z.array(text), z.array(text.regex(/^a/))],
    ['x is narrowed to a list of values', text, z.enum(['a'])],
    ['x has lost the value "b"', z.enum(['a', 'b']), z.enum(['a'])],
    ['x refuses unknown fields', object({}), z.strictObject({})],
    ['x no longer defaults to "a"', text.default('a'), text.default('b')],
    ['x.type has lost the value "b"', z.union([kind('a'), kind('b')]), kind('a')],
    [
      'x.c is now required',
      z.discriminatedUnion('type', [kind('a', { a: text }), kind('b')]),
      z.discriminatedUnion('type', [kind('a', { a: text, c: text }), kind('b')]),
    ],
  ])('breaks when %s', (message, old, now) => {
    expect(compare('input', old, now)).toEqual([message]);
  });

  it('may accept more', () => {
    const old = object({ a: text.max(5), b: z.int(), c: z.enum(['a']), d: kind('a') });
    const now = object({
      a: text.max(6).nullish(),
      b: z.number(),
      c: z.enum(['a', 'b']),
      d: z.union([kind('b'), kind('a')]),
      e: text.default('new'),
    });
    expect(compare('input', old, now)).toEqual([]);
  });
});

describe('an output', () => {
  it.each([
    ['x[].a is gone', z.array(object({ a: text })), z.array(object({}))],
    ['x.a is gone', object({ a: text.optional() }).nullable(), object({}).nullable()],
    ['x.*.a is gone', z.record(text, object({ a: text })), z.record(text, object({}))],
    ['x.a may be missing', object({ a: text }), object({ a: text.optional() })],
    ['x may now be null', text, text.nullable()],
    ['x may now be number', text, z.number()],
    ['x may now be anything', text, z.unknown()],
    ['x has lost the value "b"', z.enum(['a', 'b']), z.enum(['a', 'c'])],
  ])('breaks when %s', (message, old, now) => {
    expect(compare('output', old, now)).toEqual([message]);
  });

  it('may gain fields and values, and promise more', () => {
    const old = object({ a: text.nullish(), b: z.enum(['a']), c: text });
    const now = object({ a: text, b: z.enum(['a', 'b']), c: z.enum(['a']), d: text });
    expect(compare('output', old, now)).toEqual([]);
  });
});

describe('an operation', () => {
  const input = object({ id: text, note: text.optional() });
  const output = object({ name: text });
  const base = { id: 'a', method: 'POST', path: '/a/{id}', permission: 'public', input, output };
  const documentOf = (changes = {}) => openApiDocument([{ ...base, ...changes }]);

  it.each([
    ['is gone', { path: '/b/{id}' }],
    ['is gone', { method: 'PUT' }],
    ['is no longer a', { id: 'b' }],
    ['no longer answers 200', { status: 202 }],
    ['body.note is gone', { input: object({ id: text }) }],
    ['parameters.path.id is narrowed by maxLength 3', { input: input.extend({ id: text.max(3) }) }],
    ['reply.name is gone', { output: object({}) }],
  ])('breaks when it %s', (message, changes) => {
    expect(apiBreaks(documentOf(), documentOf(changes))).toEqual([`POST /a/{id} ${message}`]);
  });

  it('breaks when its query needs more', () => {
    const now = documentOf({ method: 'GET', input: input.required() });
    expect(apiBreaks(documentOf({ method: 'GET' }), now)).toEqual([
      'GET /a/{id} parameters.query.note is now required',
    ]);
  });

  it('breaks when fewer may call it', () => {
    const now = documentOf();
    Object.assign(now.paths['/a/{id}'].post, {
      'x-roles': ['tech_admin', 'admin'],
      security: [{ cognito: [] }],
    });
    expect(apiBreaks(documentOf(), now)).toEqual([
      'POST /a/{id} shuts out client',
      'POST /a/{id} now needs a token',
    ]);
    expect(apiBreaks(now, documentOf())).toEqual([]);
  });
});

it.each([
  [['start --port is gone'], {}],
  [['start --port takes other arguments'], { '--port': { takesValue: false, default: '1' } }],
  [['start --port has another default'], { '--port': { takesValue: true, default: '2' } }],
  [[], { '--port': { takesValue: true, default: '1' }, '--new': { takesValue: false } }],
])('finds %j among flags', (breaks, start) => {
  const old = { start: { '--port': { takesValue: true, default: '1' } } };
  expect(flagBreaks(old, { start })).toEqual(breaks);
});

describe('a saved answer', () => {
  const saved = commonPart({ at: 1, items: [{ a: null }] }, { at: 2, items: [{ a: null }] });

  it('leaves out only what differs between two askings', () => {
    expect(saved).toEqual({ at: VARIES, items: [{ a: null }] });
  });

  it.each([
    [[], { at: 3, items: [{ a: null, b: 1 }], more: true }],
    [['x.at is gone'], { items: [{ a: null }] }],
    [['x.items had 1 entries and has 0'], { at: 3, items: [] }],
    [['x.items.0.a was null and is 0'], { at: 3, items: [{ a: 0 }] }],
  ])('finds %j', (breaks, now) => {
    expect(answerBreaks(saved, now, 'x')).toEqual(breaks);
  });
});
