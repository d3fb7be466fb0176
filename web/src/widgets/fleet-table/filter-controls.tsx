import { X } from 'lucide-react';
import type { SubmitEvent } from 'react';
import { Button } from '../../ui/button';
import { SelectField } from '../../ui/controls';
import { Dialog, DialogActions } from '../../ui/dialog';
import { TextField } from '../../ui/field';
import { FILTERS, type Filter } from './filters';
import type { TableAddress } from './use-table-address';

function FilterField({ filter, value }: { filter: Filter; value: string | number | undefined }) {
  const { name, label, takes } = filter;
  const field = { name, label, defaultValue: value };
  if (takes === 'text') return <TextField {...field} maxLength={200} />;
  if (takes === 'number') {
    const min = filter.column === 'margin' ? undefined : 0;
    return <TextField {...field} type="number" step="any" min={min} />;
  }
  return (
    <SelectField {...field}>
      <option value="">Any</option>
      {Object.entries(takes).map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </SelectField>
  );
}

export function FiltersDialog({ address, onClose }: { address: TableAddress; onClose(): void }) {
  const filters = FILTERS.filter(({ column }) => address.offered.includes(column));
  const apply = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)];
    address.update(Object.fromEntries(typed.map(([name, value]) => [name, String(value).trim()])));
    onClose();
  };
  return (
    <Dialog title="Filters" width={860} onClose={onClose}>
      <form onSubmit={apply} className="grid gap-4">
        <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-4">
          {filters.map((filter) => (
            <FilterField key={filter.name} filter={filter} value={address.query[filter.name]} />
          ))}
        </div>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Apply
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

/** A button for each filter in force, which lifts it. */
export function ActiveFilters({ address: { query, update } }: { address: TableAddress }) {
  const active = FILTERS.filter(({ name }) => query[name] !== undefined);
  if (active.length === 0) return null;
  return (
    <div className="flex flex-wrap gap-1.5">
      {active.map(({ name, label, takes }) => (
        <button
          key={name}
          type="button"
          title="Remove this filter"
          onClick={() => update({ [name]: undefined })}
          className="inline-flex min-h-6 items-center gap-1 rounded bg-accent/10 px-2 text-left text-xs font-medium text-accent wrap-anywhere"
        >
          {label}: {typeof takes === 'string' ? query[name] : takes[String(query[name])]}
          <X aria-hidden className="size-3 shrink-0" />
        </button>
      ))}
    </div>
  );
}
