import * as z from 'zod';
import { itemSchema } from './engine';

function valueBytes(attribute: unknown): number {
  const [type, value] = Object.entries(attribute ?? {})[0] ?? [];
  const sum = (values: unknown[], sizeOf: (each: unknown) => number) =>
    values.reduce<number>((total, each) => total + sizeOf(each), 0);
  switch (type) {
    case 'S':
      return Buffer.byteLength(value);
    case 'B':
      return Buffer.byteLength(value, 'base64');
    case 'N':
      return Math.ceil(value.replace(/\D/g, '').replace(/^0+|0+$/g, '').length / 2) + 1;
    case 'L':
      return 3 + value.length + sum(value, valueBytes);
    case 'M':
      return 3 + Object.keys(value).length + itemBytes(value);
    case 'SS':
    case 'NS':
    case 'BS':
      return sum(value, (each) => valueBytes({ [type.charAt(0)]: each }));
    default:
      return 1;
  }
}

/** An item's size by DynamoDB's rules. dynalite counts characters, not bytes. */
export function itemBytes(item: unknown): number {
  return Object.entries(item ?? {}).reduce(
    (total, [name, value]) => total + Buffer.byteLength(name) + valueBytes(value),
    0,
  );
}

export function readUnits(items: unknown[], isConsistent: boolean): number {
  const bytes = items.reduce<number>((total, item) => total + itemBytes(item), 0);
  return Math.max(1, Math.ceil(bytes / 4096)) * (isConsistent ? 1 : 0.5);
}

/** The larger of the item before and after, once more for each index that holds it. */
export function writeUnits(before: unknown, after: unknown): number {
  const units = Math.max(1, Math.ceil(Math.max(itemBytes(before), itemBytes(after)) / 1024));
  const attributes = Object.keys(itemSchema.or(z.undefined()).parse(after ?? before) ?? {});
  return units * (1 + attributes.filter((name) => /^gsi\d+pk$/.test(name)).length);
}

/** One metered operation on one partition. */
export interface Usage {
  principal: string;
  table: string;
  partition: string;
  readUnits: number;
  writeUnits: number;
}
