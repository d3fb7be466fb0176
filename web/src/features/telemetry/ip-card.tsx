import { Pencil } from 'lucide-react';
import { useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { setIpPolicy, type Addresses } from '#shared/telemetry/contracts';
import { formatDateTime } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { ConfirmDialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { Stat } from '../../ui/stat';

const POLICIES = [
  {
    publicIp: false,
    label: 'Default',
    hint: 'A shared IPv4 address, which cannot be reached from the internet.',
  },
  {
    publicIp: true,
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
  const [publicIp, setPublicIp] = useState(line.publicIp);
  const save = useCommand(setIpPolicy, { success: 'IP policy updated successfully' });
  const { serviceLineNumber } = line;
  return (
    <ConfirmDialog
      title="Change IP Policy"
      description="This applies to the whole service line. Its address will change, and the terminal may need a reboot to pick it up."
      confirmLabel="Save"
      busyLabel="Saving..."
      busy={save.isPending}
      disabled={publicIp === line.publicIp}
      onClose={() => !save.isPending && onClose()}
      onConfirm={() => save.mutate({ serviceLineNumber, publicIp }, { onSuccess: onClose })}
    >
      <div role="radiogroup" aria-label="IP Policy" className="grid gap-2">
        {POLICIES.map((policy) => (
          <label
            key={policy.label}
            className="flex items-start gap-2.5 rounded-lg border p-3 has-checked:border-accent"
          >
            <input
              type="radio"
              name="ip-policy"
              checked={policy.publicIp === publicIp}
              onChange={() => setPublicIp(policy.publicIp)}
              className="mt-0.5 size-4 shrink-0 accent-action"
            />
            <span className="grid">
              <span className="font-medium">{policy.label}</span>
              <span className="text-xs text-muted">{policy.hint}</span>
            </span>
          </label>
        ))}
      </div>
      {save.error && (
        <Notice tone="bad" title="Failed to update IP policy">
          {save.error.message}
        </Notice>
      )}
    </ConfirmDialog>
  );
}

export function IpCard({ line, addresses }: { line: LineDetail; addresses: Addresses | null }) {
  const [isEditing, setEditing] = useState(false);
  const canEdit = useCan('lines:operate');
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
