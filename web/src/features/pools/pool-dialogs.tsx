import { useState } from 'react';
import { listLines } from '#shared/fleet/contracts';
import { joinPool, setPoolTopUp, type Pool } from '#shared/pools/contracts';
import { lineName } from '../../lib/format';
import { useCommand, useRead } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { SearchBox } from '../../ui/search-box';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const LINES_OFFERED = 6;

interface PoolDialogProps {
  pool: Pool;
  onClose(): void;
}

export function TopUpDialog({
  pool: { poolId, name, hasAutomaticTopUp },
  onClose,
}: PoolDialogProps) {
  const isEnabled = !hasAutomaticTopUp;
  const state = isEnabled ? 'On' : 'Off';
  const save = useCommand(setPoolTopUp, { success: `Automatic top-up is ${state.toLowerCase()}` });
  return (
    <ConfirmDialog
      title={`Turn ${state} Automatic Top-Up`}
      description={
        isEnabled
          ? `Starlink will buy more data whenever ${name} runs out. It has no spending limit.`
          : `Once ${name} runs out, Starlink restricts every line in it until there is more data.`
      }
      confirmLabel={`Turn ${state}`}
      busy={save.isPending}
      error={save.error}
      onConfirm={() => save.mutate({ poolId, isEnabled }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

export function JoinDialog({ pool, onJoined, onClose }: PoolDialogProps & { onJoined(): void }) {
  const [search, setSearch] = useState('');
  const lines = useRead(listLines, { search, limit: LINES_OFFERED }, { keepPrevious: true });
  const form = useForm(joinPool, {
    initial: { serviceLineNumber: '', poolId: pool.poolId },
    check: ({ serviceLineNumber }) =>
      serviceLineNumber ? {} : { serviceLineNumber: 'Choose a line' },
    ignoresEnter: true,
    success: 'Line added to the pool',
    onDone() {
      onJoined();
      onClose();
    },
  });
  const options = (lines.data?.items ?? []).map((line) => ({
    value: line.serviceLineNumber,
    label: lineName(line),
    hint: line.serviceLineNumber,
  }));
  const narrow = (text: string) => {
    setSearch(text);
    form.set('serviceLineNumber', '');
  };
  return (
    <FormDialog
      form={form}
      title={`Add a Line to ${pool.name}`}
      description="The line draws on the pool in place of its own recurring data. Starlink's service level agreement does not cover pooled lines."
      submitLabel="Add to Pool"
      onClose={onClose}
    >
      <SearchBox
        value={search}
        onChange={narrow}
        placeholder="Search lines..."
        className="w-full"
      />
      <RadioInput form={form} name="serviceLineNumber" label="Service Line" options={options} />
      {options.length === 0 && (
        <p className="text-muted">{lines.error?.message ?? (lines.data && 'No line matches.')}</p>
      )}
    </FormDialog>
  );
}
