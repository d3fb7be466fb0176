/** What a caller sends may only be allowed more. What it receives may only gain. */
export type Direction = 'input' | 'output';

const LOWER_LIMITS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_LIMITS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
/** Whether one of these accepts all that another did cannot be worked out, so any change counts. */
const EXACT_RULES = ['pattern', 'format', 'multipleOf', 'allOf', 'not', 'prefixItems', '$ref'];

const show = JSON.stringify;
const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
const typeOf = (schema) => schema.type ?? 'anything';
const fitsType = (inner, outer) =>
  !outer.type || inner.type === outer.type || (inner.type === 'integer' && outer.type === 'number');

/** A union's members, each with the keywords beside the union. */
function variantsOf({ anyOf, oneOf, ...shared }) {
  const members = anyOf ?? oneOf ?? (Array.isArray(shared.type) && shared.type.map(asType));
  return members ? members.flatMap((member) => variantsOf({ ...shared, ...member })) : [shared];
}
const asType = (type) => ({ type });

function narrowedRules(old, now, path) {
  const isNarrower = (rule) => {
    if (!(rule in now)) return false;
    if (LOWER_LIMITS.includes(rule)) return !(now[rule] <= old[rule]);
    if (UPPER_LIMITS.includes(rule)) return !(now[rule] >= old[rule]);
    return show(now[rule]) !== show(old[rule]);
  };
  const breaks = [...LOWER_LIMITS, ...UPPER_LIMITS, ...EXACT_RULES]
    .filter(isNarrower)
    .map((rule) => `${path} is narrowed by ${rule} ${show(now[rule])}`);
  if (valuesOf(now) && !valuesOf(old)) breaks.push(`${path} is narrowed to a list of values`);
  if (now.additionalProperties === false && old.additionalProperties !== false)
    breaks.push(`${path} refuses unknown fields`);
  if ('default' in old && show(old.default) !== show(now.default))
    breaks.push(`${path} no longer defaults to ${show(old.default)}`);
  return breaks;
}

function fieldBreaks(old, now, direction, path) {
  const [wasRequired, isRequired] = [old.required ?? [], now.required ?? []];
  const kept = Object.entries(old.properties ?? {}).flatMap(([name, schema]) => {
    const current = now.properties?.[name];
    if (!current) return [`${path}.${name} is gone`];
    if (direction === 'output' && wasRequired.includes(name) && !isRequired.includes(name))
      return [`${path}.${name} may be missing`];
    return schemaBreaks(schema, current, direction, `${path}.${name}`);
  });
  const demanded = isRequired.filter(
    (name) => direction === 'input' && !wasRequired.includes(name),
  );
  return [...kept, ...demanded.map((name) => `${path}.${name} is now required`)];
}

function variantBreaks(old, now, direction, path) {
  const lost = (valuesOf(old) ?? []).filter((value) => valuesOf(now)?.includes(value) === false);
  const inner = Object.entries({ items: '[]', additionalProperties: '.*', propertyNames: '.(key)' })
    .filter(([keyword]) => typeof old[keyword] === 'object')
    .flatMap(([keyword, step]) =>
      now[keyword] === false
        ? [`${path}${step} is gone`]
        : schemaBreaks(old[keyword], now[keyword] ?? {}, direction, path + step),
    );
  return [
    ...lost.map((value) => `${path} has lost the value ${show(value)}`),
    ...(direction === 'input' ? narrowedRules(old, now, path) : []),
    ...fieldBreaks(old, now, direction, path),
    ...inner,
  ];
}

/** How one JSON Schema fails those who were written against an older one. */
export function schemaBreaks(old, now, direction: Direction, path: string): string[] {
  const [before, after] = [variantsOf(old), variantsOf(now)];
  const isInput = direction === 'input';
  const kept = before.flatMap((variant) => {
    const heirs = after.filter((each) =>
      isInput ? fitsType(variant, each) : fitsType(each, variant),
    );
    if (heirs.length === 0) return isInput ? [`${path} no longer takes ${typeOf(variant)}`] : [];
    const attempts = heirs.map((heir) => variantBreaks(variant, heir, direction, path));
    return attempts.sort((a, b) => a.length - b.length)[0];
  });
  const strangers = after.filter((each) => !isInput && !before.some((was) => fitsType(each, was)));
  return [...kept, ...strangers.map((each) => `${path} may now be ${typeOf(each)}`)];
}
