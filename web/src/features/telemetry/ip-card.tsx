import { Pencil } from 'lucide-react';
import { useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { setIpPolicy, type Addresses } from '#shared/telemetry/contracts';
import { formatDateTime } from '../../lib/format';
import { useCanFor } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { Stat } from '../../ui/stat';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const POLICIES = [
  {
    value: false,
    label: 'Default',
    hint: 'A shared IPv4 address, which cannot be reached from the internet.',
  },
  {
    value: true,
    label: 'Public IP',
    hint: 'An IPv4 address of its own, which can be reached from the internet.',
  },
];

const ADDRESS_KINDS = [
  { field: 'ipv4', label: 'IPv4 Addresses', none: 'No IPv4 addresses' },
  { field: 'ipv6Ue', label: 'IPv6 UE', none: 'No IPv6 UE addresses' },
  { field: 'ipv6Cpe', label: 'IPv6 CPE', none: 'No IPv6 CPE addresses' },
] as const;

function IpPolicyDialog({ line, onClose }: { line: LineDetail; onClose(): void }) {
  const form = useForm(setIpPolicy, {
    initial: { serviceLineNumber: line.serviceLineNumber, publicIp: line.publicIp },
    ignoresEnter: true,
    success: 'IP policy updated successfully',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Change IP Policy"
      description="This applies to the whole service line. Its address will change, and the terminal may need a reboot to pick it up."
      submitLabel="Save"
      busyLabel="Saving..."
      errorTitle="Failed to update IP policy"
      disabled={form.values.publicIp === line.publicIp}
      onClose={() => !form.isPending && onClose()}
    >
      <RadioInput form={form} name="publicIp" label="IP Policy" options={POLICIES} />
    </FormDialog>
  );
}

export function IpCard({ line, addresses }: { line: LineDetail; addresses: Addresses | null }) {
  const [isEditing, setEditing] = useState(false);
  const canEdit = useCanFor('lines:operate', line.clientId);
  return (
    <Card title="IP Allocation Telemetry">
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-4">
        <Stat label="IP Policy">
          <div className="flex items-center justify-between gap-2">
            {line.publicIp ? 'Public IP' : 'Default'}
            {canEdit && (
              <Button icon={Pencil} className="text-sm" onClick={() => setEditing(true)}>
                Edit
              </Button>
            )}
          </div>
        </Stat>
        {ADDRESS_KINDS.map(({ field, label, none }) => {
          const list = addresses?.[field] ?? [];
          const note = addresses && list.length > 0 && `Since ${formatDateTime(addresses.since)}`;
          return (
            <Stat key={field} label={label} note={note}>
              {list.length === 0 && <span className="text-sm font-normal text-muted">{none}</span>}
              {list.map((address) => (
                <div key={address}>
                  <CopyId id={address} />
                </div>
              ))}
            </Stat>
          );
        })}
      </div>
      {isEditing && <IpPolicyDialog line={line} onClose={() => setEditing(false)} />}
    </Card>
  );
}
