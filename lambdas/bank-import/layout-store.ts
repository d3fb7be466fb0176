import { layoutSchema } from '#shared/bank-import/contracts';
import { defineEntity } from '../platform/entity';

export const layouts = defineEntity({
  name: 'Column mapping of a bank file',
  pk: 'BANK_LAYOUTS',
  sk: '{layoutId}',
  schema: layoutSchema,
  bound: '100 headings of 200 characters',
});
