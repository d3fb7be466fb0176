import type { BulkCommand } from '#shared/bulk/commands';

/** The props of the fields that set some types of command. */
export interface FieldsOf<Type extends BulkCommand['type']> {
  command: Extract<BulkCommand, { type: Type }>;
  onChange(command: BulkCommand): void;
}
