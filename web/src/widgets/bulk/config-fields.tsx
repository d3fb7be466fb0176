import { useState } from 'react';
import { listRouterConfigs } from '#shared/routers/list-contracts';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { Checkbox } from '../../ui/field';
import { SearchBox } from '../../ui/search-box';
import type { FieldsOf } from './field-props';

const CONFIGS_SHOWN = 200;

export function ConfigFields({ command, onChange }: FieldsOf<'assign_config'>) {
  const [search, setSearch] = useState('');
  const { data, error } = useRead(
    listRouterConfigs,
    { search, limit: CONFIGS_SHOWN },
    { keepPrevious: true },
  );
  const narrow = (text: string) => {
    setSearch(text);
    onChange({ ...command, configId: '' });
  };
  return (
    <>
      {(search || (data?.total ?? 0) > CONFIGS_SHOWN) && (
        <SearchBox
          value={search}
          onChange={narrow}
          placeholder="Search configurations..."
          className="w-full"
        />
      )}
      <SelectField
        label="Configuration"
        error={error?.message}
        value={command.configId}
        onChange={(event) => onChange({ ...command, configId: event.target.value })}
      >
        <option value="">Choose a configuration</option>
        {data?.items.map(({ configId, nickname, ownerName }) => (
          <option key={configId} value={configId}>
            {nickname ?? configId}
            {ownerName && ` (${ownerName})`}
          </option>
        ))}
      </SelectField>
      <Checkbox
        label="Let different clients share its WiFi password"
        checked={command.allowSharing}
        onChange={(event) => onChange({ ...command, allowSharing: event.target.checked })}
      />
    </>
  );
}
