import { getKitHistory, updateKit, type StockKit } from '#shared/stock/contracts';
import { KIT_STATE_LABELS, shelfStateSchema } from '#shared/stock/kit-state';
import { formatDateTime } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { DataTable } from '../../ui/data-table';
import { QueryState } from '../../ui/query-state';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';

const STATES = shelfStateSchema.options.map((value) => ({ value, label: KIT_STATE_LABELS[value] }));

export function KitDialog({ kit, onClose }: { kit: StockKit; onClose(): void }) {
  const { terminalId, version } = kit;
  const shelfState = shelfStateSchema.safeParse(kit.state).data;
  const history = useRead(getKitHistory, { terminalId });
  const form = useForm(updateKit, {
    initial: {
      terminalId,
      version,
      state: shelfState ?? 'in_stock',
      place: shelfState ? kit.place : '',
      ownerId: kit.ownerId ?? undefined,
      note: '',
    },
    success: 'Kit saved',
    onDone: onClose,
  });
  const owner = useField(form, 'ownerId');
  return (
    <FormDialog
      form={form}
      title={kit.kitSerial ?? terminalId}
      description={`${KIT_STATE_LABELS[kit.state]}. A kit with a client is a spare for that client only.`}
      width={640}
      submitLabel="Save"
      disabled={kit.state === 'released'}
      onClose={onClose}
    >
      {shelfState && <SelectInput form={form} name="state" label="State" options={STATES} />}
      {shelfState && <TextInput form={form} name="place" label="Place" />}
      <ClientPicker {...owner} blank="Ours" />
      <TextInput form={form} name="note" label="Note" />
      <QueryState query={history} errorTitle="Failed to load the kit's history">
        {({ items }) => (
          <DataTable
            label="History"
            empty="No history yet"
            rows={items}
            rowKey={(_, position) => String(position)}
            columns={[
              { header: 'When', cell: (event) => formatDateTime(event.at) },
              { header: 'What', cell: (event) => event.text },
              { header: 'By', cell: (event) => event.by },
            ]}
          />
        )}
      </QueryState>
    </FormDialog>
  );
}
