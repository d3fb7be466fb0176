import { Bookmark, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { deleteFleetView, listFleetViews, saveFleetView } from '#shared/fleet-table/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { FilterButtons } from '../../ui/filter-buttons';
import { FormDialog } from '../form/form';
import { TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';
import type { TableAddress } from './use-table-address';

const BUILT_IN = [
  { name: 'All', query: '' },
  { name: 'Runs out this week', query: 'runsOutInDays=7&sort=runsOutAt' },
  { name: 'Offline', query: 'status=offline&service=active' },
];
const LOSING = { name: 'Losing money', query: 'marginMax=-0.01&sort=margin' };

function SaveViewDialog({ query, onClose }: { query: string; onClose(): void }) {
  const form = useForm(saveFleetView, {
    initial: { name: '', query },
    success: 'View saved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Save View"
      description="Keeps these columns, filters and order for you. It replaces a view of the same name."
      submitLabel="Save"
      onClose={onClose}
    >
      <TextInput form={form} name="name" label="Name" />
    </FormDialog>
  );
}

export function Views({ address }: { address: TableAddress }) {
  const saved = useRead(listFleetViews, {}).data?.items ?? [];
  const remove = useCommand(deleteFleetView, {
    success: 'View deleted',
    failure: 'Failed to delete the view',
  });
  const [isSaving, setSaving] = useState(false);
  const views = [...BUILT_IN, ...(address.offered.includes('margin') ? [LOSING] : []), ...saved];
  const position = views.findLastIndex(({ query }) => address.isShowing(query));
  const own = saved.find((view) => view === views[position]);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <FilterButtons
        label="Views"
        options={views.map(({ name }, at) => ({ value: String(at), label: name }))}
        value={String(position)}
        onChange={(at) => address.show(views[Number(at)]?.query ?? '')}
      />
      {position < 0 && (
        <Button variant="ghost" icon={Bookmark} onClick={() => setSaving(true)}>
          Save View
        </Button>
      )}
      {own && (
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={`Delete the view ${own.name}`}
          busy={remove.isPending}
          onClick={() => remove.mutate({ name: own.name })}
        />
      )}
      {isSaving && <SaveViewDialog query={address.view} onClose={() => setSaving(false)} />}
    </div>
  );
}
