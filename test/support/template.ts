import { readFileSync } from 'node:fs';

/** A synthesized template, for looking things up in. */
export function readTemplate(path) {
  const text = readFileSync(path, 'utf8');
  const { Resources } = JSON.parse(text);
  const ofType = (type) =>
    Object.entries(Resources)
      .filter(([, resource]) => resource.Type === type)
      .map(([id, resource]) => ({ id, ...resource, ...resource.Properties }));
  return { text, resources: Resources, ofType };
}

/** A string that is put together at deployment, with each reference as `{LogicalId}`. */
export function textOf(value) {
  if (typeof value === 'string') return value;
  if (value['Fn::Join']) return value['Fn::Join'][1].map(textOf).join(value['Fn::Join'][0]);
  return `{${value.Ref ?? value['Fn::GetAtt'][0]}}`;
}
