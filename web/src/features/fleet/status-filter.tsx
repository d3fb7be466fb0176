import * as z from 'zod';
import { FilterButtons } from '../../ui/filter-buttons';

export const statusAddress = z.enum(['all', 'online', 'offline']).catch('all');
type Choice = z.infer<typeof statusAddress>;

interface StatusFilterProps {
  value: Choice;
  counts: Record<Choice, number> | undefined;
  onChange(value: Choice): void;
}

export function StatusFilter({ value, counts, onChange }: StatusFilterProps) {
  return (
    <FilterButtons
      label="Status"
      value={value}
      onChange={onChange}
      options={[
        { value: 'all', label: 'All', count: counts?.all },
        { value: 'online', label: 'Online', count: counts?.online },
        { value: 'offline', label: 'Offline', count: counts?.offline },
      ]}
    />
  );
}
