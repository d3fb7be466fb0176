import { UnreadableFile } from '#shared/files/limits';
import type { Table } from '#shared/files/table';
import { clientColumns, type Field, type Mapping } from '#shared/imports/read-clients';
import { SelectField } from '../../ui/controls';

const FIELD_LABELS: [Field, string][] = [
  ['name', 'Client Name'],
  ['contactEmail', 'Email'],
  ['contactPhone', 'Phone'],
  ['notes', 'Notes'],
  ['serviceLineNumber', 'Service Line Number'],
  ['effectiveDate', 'Effective Date'],
  ['kitId', 'Kit ID'],
  ['tags', 'Tags'],
  ['monthlyPrice', 'Monthly Price'],
  ['priceCurrency', 'Price Currency'],
  ['priceName', 'Price Name'],
  ['legalName', 'Legal Name'],
  ['billingAddress', 'Billing Address'],
  ['taxNumber', 'Tax Number'],
  ['currency', 'Billing Currency'],
  ['taxRate', 'Tax Rate'],
  ['termsDays', 'Payment Terms'],
  ['billingEmails', 'Billing Emails'],
  ['users', 'Users to Invite'],
];

/** Headings that repeat cannot be guessed from, and the user can still choose between them. */
function shownColumns(table: Table, mapping: Mapping): Mapping {
  try {
    return clientColumns(table, mapping);
  } catch (error) {
    if (error instanceof UnreadableFile) return mapping;
    throw error;
  }
}

interface Props {
  table: Table;
  mapping: Mapping;
  disabled: boolean;
  onChange(mapping: Mapping): void;
}

export function ColumnMapping({ table, mapping, disabled, onChange }: Props) {
  const columns = shownColumns(table, mapping);
  return (
    <details>
      <summary className="cursor-pointer font-medium text-accent">Choose columns</summary>
      <div className="mt-3 grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-4">
        {FIELD_LABELS.map(([field, label]) => (
          <SelectField
            key={field}
            label={label}
            disabled={disabled}
            value={columns.get(field) ?? -1}
            onChange={({ target }) => onChange(new Map(mapping).set(field, Number(target.value)))}
          >
            <option value={-1}>None</option>
            {table.headings.map((heading, at) => (
              <option key={at} value={at}>
                {heading || `Column ${at + 1}`}
              </option>
            ))}
          </SelectField>
        ))}
      </div>
    </details>
  );
}
