import type { BulkCommand } from '#shared/bulk/commands';
import { MAX_BLOCK_COUNT } from '#shared/catalog/product';
import { splitTags } from '#shared/fleet/line-details';
import { SelectField } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { ClientPicker } from '../clients/client-picker';
import { ConfigFields } from './config-fields';
import type { FieldsOf } from './field-props';
import { PackageFields } from './package-fields';

interface EitherProps {
  label: string;
  no: string;
  yes: string;
  value: boolean;
  onChange(value: boolean): void;
}

function Either({ label, no, yes, value, onChange }: EitherProps) {
  return (
    <SelectField
      label={label}
      value={value ? 'yes' : 'no'}
      onChange={(event) => onChange(event.target.value === 'yes')}
    >
      <option value="no">{no}</option>
      <option value="yes">{yes}</option>
    </SelectField>
  );
}

function TopUpFields({ command, onChange }: FieldsOf<'top_up'>) {
  return (
    <TextField
      label="Blocks for each line"
      type="number"
      min={1}
      max={MAX_BLOCK_COUNT}
      defaultValue={command.count}
      onChange={(event) => onChange({ ...command, count: Number(event.target.value) })}
    />
  );
}

function CancelFields({ command, onChange }: FieldsOf<'cancel'>) {
  return (
    <>
      <Either
        label="Service ends"
        no="With each line's billing cycle"
        yes="At once, with no refund from Starlink"
        value={command.endNow}
        onChange={(endNow) => onChange({ ...command, endNow })}
      />
      <TextField
        label="Reason (optional)"
        maxLength={200}
        onChange={(event) => onChange({ ...command, reason: event.target.value })}
      />
    </>
  );
}

function TagFields({ command, onChange }: FieldsOf<'change_tags'>) {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField
        label="Add tags"
        hint="Between commas. A line's client sees its tags."
        onChange={(event) => onChange({ ...command, add: splitTags(event.target.value) })}
      />
      <TextField
        label="Remove tags"
        onChange={(event) => onChange({ ...command, remove: splitTags(event.target.value) })}
      />
    </div>
  );
}

function ClientFields({ command, onChange }: FieldsOf<'set_client'>) {
  return (
    <>
      {command.clientId !== null && (
        <ClientPicker
          value={command.clientId}
          blank="Choose a client"
          onChange={(clientId = '') => onChange({ ...command, clientId })}
        />
      )}
      <p className="text-muted">
        A line's present client stops seeing it at once, and keeps its tags and site contact.
      </p>
    </>
  );
}

export function CommandFields({ command, onChange }: FieldsOf<BulkCommand['type']>) {
  switch (command.type) {
    case 'top_up':
      return <TopUpFields command={command} onChange={onChange} />;
    case 'change_package':
    case 'set_recurring_data':
      return <PackageFields command={command} onChange={onChange} />;
    case 'set_overage':
      return (
        <Either
          label="Once a line's data is gone"
          no="Opt out: slow it down"
          yes="Opt in: Starlink charges for more"
          value={command.isOptedIn}
          onChange={(isOptedIn) => onChange({ ...command, isOptedIn })}
        />
      );
    case 'cancel':
      return <CancelFields command={command} onChange={onChange} />;
    case 'set_ip_policy':
      return (
        <Either
          label="IP policy"
          no="Default"
          yes="Public IP"
          value={command.publicIp}
          onChange={(publicIp) => onChange({ ...command, publicIp })}
        />
      );
    case 'assign_config':
      return <ConfigFields command={command} onChange={onChange} />;
    case 'change_tags':
      return <TagFields command={command} onChange={onChange} />;
    case 'set_client':
      return <ClientFields command={command} onChange={onChange} />;
    case 'reboot':
      return <p className="text-muted">Each site is offline for a few minutes.</p>;
    case 'resume':
      return <p className="text-muted">Starlink starts billing each line again.</p>;
  }
}
