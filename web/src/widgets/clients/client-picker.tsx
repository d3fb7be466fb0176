import { useState } from 'react';
import { listClients } from '#shared/clients/contracts';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { SearchBox } from '../../ui/search-box';

const CLIENTS_SHOWN = 200;

interface ClientPickerProps {
  value: string | undefined;
  /** What choosing no client is called. */
  blank: string;
  error?: string;
  onChange(clientId: string | undefined): void;
}

/** Has a search box once there are more clients than it lists. */
export function ClientPicker({ value, blank, error, onChange }: ClientPickerProps) {
  const [search, setSearch] = useState('');
  const { data, error: failure } = useRead(
    listClients,
    { search, limit: CLIENTS_SHOWN },
    { keepPrevious: true },
  );
  const narrow = (text: string) => {
    setSearch(text);
    onChange(undefined);
  };
  return (
    <>
      {(search || (data?.total ?? 0) > CLIENTS_SHOWN) && (
        <SearchBox
          value={search}
          onChange={narrow}
          placeholder="Search clients..."
          className="w-full"
        />
      )}
      <SelectField
        label="Client"
        error={error ?? failure?.message}
        value={value ?? ''}
        onChange={(event) => onChange(event.target.value || undefined)}
      >
        <option value="">{blank}</option>
        {data?.items.map(({ clientId, name }) => (
          <option key={clientId} value={clientId}>
            {name}
          </option>
        ))}
      </SelectField>
    </>
  );
}
