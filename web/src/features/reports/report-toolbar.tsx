import type { ReactNode } from 'react';
import { FilterButtons } from '../../ui/filter-buttons';
import { SearchBox } from '../../ui/search-box';

interface ReportToolbarProps<Group> {
  groups: readonly Group[];
  by: Group;
  search: string;
  onChange(changes: { by?: Group; search?: string }): void;
  /** Further filters. */
  children?: ReactNode;
  exportButton: ReactNode;
}

export function ReportToolbar<Group extends string>(props: ReportToolbarProps<Group>) {
  const { groups, by, search, onChange, children, exportButton } = props;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <FilterButtons
        label="Group"
        options={groups.map((value) => ({ value, label: `By ${value}` }))}
        value={by}
        onChange={(next) => onChange({ by: next })}
      />
      {children}
      <SearchBox
        value={search}
        placeholder={`Search ${by}s...`}
        onChange={(next) => onChange({ search: next })}
      />
      <div className="ml-auto">{exportButton}</div>
    </div>
  );
}
