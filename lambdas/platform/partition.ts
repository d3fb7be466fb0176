import * as z from 'zod';
import type { Entity } from './entity';
import type { KeyParts } from './key-pattern';

const itemSchema = z.looseObject({ pk: z.string(), sk: z.string() });

/** Reads a partition that several entities share in one query. `rowsOf` then picks out each kind. */
export async function readPartition<Pk extends string>(
  { table, pk }: Entity<object, Pk, string>,
  parts: KeyParts<Pk>,
) {
  const items = await table.query({ pk: pk.fill(parts) }, itemSchema);
  return {
    rowsOf: <Row extends object>(entity: Entity<Row, Pk, string>): Row[] =>
      items.filter((item) => entity.sk.read(item.sk)).map((item) => entity.parse(item)),
  };
}
