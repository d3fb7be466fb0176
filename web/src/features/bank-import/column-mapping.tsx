import { useMemo, useState } from 'react';
import { saveBankLayout, type Mapping } from '#shared/bank-import/contracts';
import { readBankTable } from '#shared/bank-import/read-bank-table';
import type { Table } from '#shared/files/table';
import { formatMoney } from '#shared/money/money';
import { counted, formatUtcDate } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SelectField } from '../../ui/controls';
import { Checkbox, TextField } from '../../ui/field';
import { ReadingProblems } from './reading-problems';

const COLUMN_FIELDS = [
  { name: 'date', label: 'Date', blank: 'Choose a column' },
  { name: 'amount', label: 'Amount, or money in', blank: 'Choose a column' },
  { name: 'direction', label: 'Credit or debit mark', blank: 'None' },
  { name: 'bankId', label: "Bank's transaction id", blank: 'None' },
  { name: 'currency', label: 'Currency column', blank: 'None' },
] as const;
const ORDERS = ['day-first', 'month-first'] as const;
const MARKS = ['.', ','] as const;

interface ColumnMappingProps {
  table: Table;
  initial: Mapping;
  onDone(mapping: Mapping): void;
}

export function ColumnMapping({ table, initial, onDone }: ColumnMappingProps) {
  const [mapping, setMapping] = useState(initial);
  const change = (changes: Partial<Mapping>) => setMapping({ ...mapping, ...changes });
  const save = useCommand(saveBankLayout, { failure: 'Failed to remember the columns' });
  const isComplete = mapping.date !== null && mapping.amount !== null;
  const reading = useMemo(() => readBankTable(table, mapping), [table, mapping]);
  const [first] = reading.receipts;
  const names = table.headings.map((heading, at) => heading || `Column ${at + 1}`);

  const toggleText = (column: number, isOn: boolean) => {
    const others = mapping.text.filter((each) => each !== column);
    change({ text: isOn ? [...others, column].sort((a, b) => a - b) : others });
  };
  const remember = () => {
    // What this file proves settles a later one whose dates all fall before the 13th.
    const proven = { ...mapping, dateOrder: reading.dateOrder };
    save.mutate({ headings: table.headings, mapping: proven }, { onSuccess: () => onDone(proven) });
  };
  return (
    <Card
      title="Columns"
      description="Say this once. It is remembered for files with the same headings."
    >
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {COLUMN_FIELDS.map(({ name, label, blank }) => (
          <SelectField
            key={name}
            label={label}
            value={mapping[name] ?? ''}
            onChange={({ target }) =>
              change({ [name]: target.value ? Number(target.value) : null })
            }
          >
            <option value="">{blank}</option>
            {names.map((heading, at) => (
              <option key={at} value={at}>
                {heading}
              </option>
            ))}
          </SelectField>
        ))}
        <TextField
          label="Currency of the account"
          maxLength={3}
          value={mapping.fileCurrency}
          onChange={({ target }) => change({ fileCurrency: target.value })}
        />
        <SelectField
          label="Date order"
          value={mapping.dateOrder ?? ''}
          onChange={({ target }) =>
            change({ dateOrder: ORDERS.find((order) => order === target.value) ?? null })
          }
        >
          <option value="">As the file shows</option>
          <option value="day-first">Day first</option>
          <option value="month-first">Month first</option>
        </SelectField>
        <SelectField
          label="Decimal mark"
          value={mapping.decimalMark ?? ''}
          onChange={({ target }) =>
            change({ decimalMark: MARKS.find((mark) => mark === target.value) ?? null })
          }
        >
          <option value="">As the file shows</option>
          <option value=".">Point: 1,250.00</option>
          <option value=",">Comma: 1.250,00</option>
        </SelectField>
      </div>
      <fieldset className="flex flex-wrap gap-x-5">
        <legend className="font-medium">Columns with the payer and reference</legend>
        {names.map((heading, at) => (
          <Checkbox
            key={at}
            label={heading}
            checked={mapping.text.includes(at)}
            onChange={({ target }) => toggleText(at, target.checked)}
          />
        ))}
      </fieldset>
      {isComplete && <ReadingProblems problems={reading.problems} />}
      {first && (
        <p className="wrap-anywhere text-muted">
          {counted(reading.receipts.length, 'receipt')}. The first is{' '}
          {formatMoney(first.amount, first.currency)} on {formatUtcDate(first.date)}: {first.text}
        </p>
      )}
      <Button
        variant="primary"
        className="self-start"
        disabled={!isComplete}
        busy={save.isPending}
        onClick={remember}
      >
        Find Matches
      </Button>
    </Card>
  );
}
