import pMap from 'p-map';
import * as z from 'zod';
import { toHttpRequest } from '#shared/api/operation';
import { pagesOf } from '../pdf';

/** What a person can read in a PDF or CSV file. */
export function textOfFile({ name, bytes }) {
  const content = name.endsWith('.pdf') ? pagesOf(bytes).join('') : Buffer.from(bytes).toString();
  return `${name}\n${content}`;
}

/** One call, and all that its reply says, whether it succeeded or not. */
export async function readReplyTo(portal, caller, operation, input) {
  const { path, body } = toHttpRequest(operation, input);
  const reply = await portal.request(caller, operation.method, path.replace('/api/v1', ''), body);
  const isOk = reply.status < 300;
  const text = isOk && operation.mediaType ? textOfFile(reply.body) : JSON.stringify(reply.body);
  return { source: `${operation.id} ${path}`, id: operation.id, input, isOk, text };
}

function combinations(names, valuesOf) {
  return names.reduce(
    (inputs, name) =>
      inputs.flatMap((input) => valuesOf(name).map((value) => ({ ...input, [name]: value }))),
    [{}],
  );
}

/** A field's choices come from its schema, and else from `known`, by the field's name. */
function fieldsOf(operation, known) {
  const schema = z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' });
  const { properties = {}, required = [] } = schema;
  const valuesOf = (name) => {
    const { enum: choices, type } = Object(properties[name]);
    return choices ?? known[name] ?? (type === 'boolean' ? [true, false] : []);
  };
  const optional = Object.keys(properties).filter((name) => !required.includes(name));
  const limit = Object(properties.limit).maximum;
  const bases = combinations(required, valuesOf).map((input) => ({ ...input, limit }));
  const changes = optional.flatMap((name) => valuesOf(name).map((value) => ({ [name]: value })));
  return { bases, changes: changes.filter((change) => !change.sort && !change.order) };
}

/**
 * Calls a GET operation with every combination of its required fields, for the longest page that it
 * gives. With `withOptions`, each call that succeeds is made again with each value of each option.
 */
export async function readEveryWay(portal, caller, operation, { known, withOptions }) {
  const { bases, changes } = fieldsOf(operation, known);
  const readAll = (inputs) =>
    pMap(inputs, (input) => readReplyTo(portal, caller, operation, input), { concurrency: 4 });
  const replies = await readAll(bases);
  const toVary = withOptions ? replies.filter((reply) => reply.isOk) : [];
  const varied = toVary.flatMap(({ input }) => changes.map((change) => ({ ...input, ...change })));
  return [...replies, ...(await readAll(varied))];
}
