import { useState } from 'react';
import type { ColumnName } from '#shared/fleet-table/query';
import { ConfirmDialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { COLUMNS } from './columns';
import type { TableAddress } from './use-table-address';

export function ColumnsDialog({ address, onClose }: { address: TableAddress; onClose(): void }) {
  const [chosen, setChosen] = useState(address.columns);
  const toggle = (name: ColumnName) =>
    setChosen(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  const apply = () => {
    address.update({ columns: chosen.join() });
    onClose();
  };
  return (
    <ConfirmDialog title="Columns" confirmLabel="Apply" onConfirm={apply} onClose={onClose}>
      <div className="grid grid-cols-2 gap-x-4">
        {address.offered.map((name) => (
          <Checkbox
            key={name}
            label={COLUMNS[name].header}
            checked={chosen.includes(name)}
            disabled={name === 'nickname'}
            onChange={() => toggle(name)}
          />
        ))}
      </div>
    </ConfirmDialog>
  );
}
