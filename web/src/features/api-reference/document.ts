import * as z from 'zod';

/** The parts of JSON Schema that the reference shows. */
const jsonSchema = z.object({
  type: z.union([z.string(), z.array(z.string())]).optional(),
  format: z.string().optional(),
  description: z.string().optional(),
  const: z.unknown().optional(),
  default: z.unknown().optional(),
  enum: z.array(z.unknown()).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  maxLength: z.number().optional(),
  maxItems: z.number().optional(),
  required: z.array(z.string()).optional(),
  get properties() {
    return z.record(z.string(), jsonSchema).optional();
  },
  get items() {
    return jsonSchema.optional().catch(undefined);
  },
  get anyOf() {
    return z.array(jsonSchema).optional();
  },
  get oneOf() {
    return z.array(jsonSchema).optional();
  },
});
export type JsonSchema = z.infer<typeof jsonSchema>;

const bodySchema = z.object({
  content: z.record(z.string(), z.object({ schema: jsonSchema.optional() })),
});
export type Body = z.infer<typeof bodySchema>;

const operationSchema = z.object({
  operationId: z.string(),
  summary: z.string(),
  'x-roles': z.array(z.string()),
  'x-grants': z.array(z.string()),
  'x-scopes': z.array(z.string()).optional(),
  security: z.array(z.unknown()),
  parameters: z.array(
    z.object({ name: z.string(), in: z.string(), required: z.boolean(), schema: jsonSchema }),
  ),
  requestBody: bodySchema.optional(),
  responses: z.record(z.string(), bodySchema),
});

const documentSchema = z.object({
  paths: z.record(z.string(), z.record(z.string(), operationSchema)),
});

export function operationsIn(document: unknown) {
  return Object.entries(documentSchema.parse(document).paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
}
export type DescribedOperation = ReturnType<typeof operationsIn>[number];

export function optionsOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(optionsOf) ?? [schema];
}

/** Such as `list of string` or `"a" | "b" | null`. */
export function typeOf(schema: JsonSchema): string {
  const names = optionsOf(schema).flatMap((option) => {
    const values = option.enum ?? (option.const === undefined ? null : [option.const]);
    if (values) return values.map((value) => JSON.stringify(value));
    if (option.items) return `list of ${typeOf(option.items)}`;
    return option.format ?? option.type ?? 'any';
  });
  return [...new Set(names)].join(' | ');
}

/** Each shape of object that a value, or its items, may take. */
export function objectsIn(schema: JsonSchema): JsonSchema[] {
  return optionsOf(schema).flatMap((option) => {
    if (option.items) return objectsIn(option.items);
    return option.properties ? [option] : [];
  });
}

export function notesOn(schema: JsonSchema): string {
  const [first = schema] = optionsOf(schema);
  const { minimum, maximum, maxLength, maxItems } = first;
  const isBound = (limit = Infinity) => Math.abs(limit) < Number.MAX_SAFE_INTEGER;
  const notes = [
    schema.description ?? first.description,
    isBound(minimum) && `At least ${minimum}`,
    isBound(maximum) && `At most ${maximum}`,
    maxLength && `At most ${maxLength} characters`,
    maxItems && `At most ${maxItems} items`,
    schema.default !== undefined && `Default: ${JSON.stringify(schema.default)}`,
  ];
  return notes.filter(Boolean).join('. ');
}
