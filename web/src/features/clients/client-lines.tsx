import { Link2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useLocation } from 'react-router-dom';
import * as z from 'zod';
import { unassignLine, type CountedClient } from '#shared/clients/contracts';
import type { LineSummary } from '#shared/fleet/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatCount, lineName } from '../../lib/format';
import { ActionMenu } from '../../ui/action-menu';
import { Button } from '../../ui/button';
import { FilterButtons } from '../../ui/filter-buttons';
import { FleetTable } from '../../widgets/fleet-table/fleet-table';
import { AssignmentsDialog } from '../../widgets/lines/assignments-dialog';
import { ExportLinesButton } from '../../widgets/lines/export-lines-button';
import { LinesAndMap } from '../../widgets/lines/lines-and-map';
import { RereadButton } from '../../widgets/lines/reread-button';
import { SearchBox } from '../../ui/search-box';
import { FormDialog } from '../../widgets/form/form';
import { useField, useForm } from '../../widgets/form/use-form';
import { AssignLinesDialog } from './assign-lines-dialog';
import { EffectiveDateField } from './effective-date';

const addressSchema = z.object({
  search: z.string().catch(''),
  layout: z.enum(['map', 'table']).catch('map'),
});

const LAYOUTS = [
  { value: 'map', label: 'List and Map' },
  { value: 'table', label: 'Table' },
] as const;

function UnassignDialog({
  client,
  line,
  onClose,
}: {
  client: CountedClient;
  line: LineSummary;
  onClose(): void;
}) {
  const form = useForm(unassignLine, {
    initial: { clientId: client.clientId, serviceLineNumber: line.serviceLineNumber },
    ignoresEnter: true,
    success: 'Service line unassigned successfully',
    failure: 'Failed to unassign service line',
    onDone: onClose,
  });
  const effectiveAt = useField(form, 'effectiveAt');
  return (
    <FormDialog
      form={form}
      title={`Unassign ${lineName(line)}?`}
      description={`Users of ${client.name} stop seeing it at once. Its service goes on.`}
      submitLabel="Unassign"
      onClose={onClose}
    >
      <EffectiveDateField {...effectiveAt} />
    </FormDialog>
  );
}

export function ClientLines({ client }: { client: CountedClient }) {
  const [{ search, layout }, setAddress] = useAddressState(addressSchema);
  const [dialog, setDialog] = useState<
    { kind: 'assign' } | { kind: 'unassign' | 'dates'; line: LineSummary }
  >();
  const filter = { clientId: client.clientId, search };
  const close = () => setDialog(undefined);
  const heading = useRef<HTMLDivElement>(null);
  const { hash, key } = useLocation();
  useEffect(() => {
    if (hash === '#sites') heading.current?.scrollIntoView();
  }, [hash, key]);
  return (
    <>
      <div ref={heading} className="flex scroll-mt-16 flex-wrap items-center gap-2">
        <h2 className="mr-auto text-base font-semibold">
          Service Lines ({formatCount(client.lineCount)})
        </h2>
        <FilterButtons
          label="Layout"
          options={LAYOUTS}
          value={layout}
          onChange={(chosen) => setAddress({ layout: chosen })}
        />
        {layout === 'map' && (
          <>
            <SearchBox value={search} onChange={(text) => setAddress({ search: text })} />
            <ExportLinesButton filter={filter} />
            <RereadButton success="Map data refreshed" failure="Failed to refresh map data" />
          </>
        )}
        <Button variant="primary" icon={Link2} onClick={() => setDialog({ kind: 'assign' })}>
          Assign Service Line
        </Button>
      </div>
      {layout === 'table' && <FleetTable clientId={client.clientId} />}
      {layout === 'map' && (
        <LinesAndMap
          hideClientNames
          filter={filter}
          emptyText={search ? 'No service lines match' : 'No service lines assigned'}
          action={(line) => (
            <ActionMenu
              label={`Actions for ${line.serviceLineNumber}`}
              items={[
                { label: 'Assignment Dates', onSelect: () => setDialog({ kind: 'dates', line }) },
                {
                  label: 'Unassign',
                  isDangerous: true,
                  onSelect: () => setDialog({ kind: 'unassign', line }),
                },
              ]}
            />
          )}
        />
      )}
      {dialog?.kind === 'assign' && <AssignLinesDialog client={client} onClose={close} />}
      {dialog?.kind === 'unassign' && (
        <UnassignDialog client={client} line={dialog.line} onClose={close} />
      )}
      {dialog?.kind === 'dates' && (
        <AssignmentsDialog serviceLineNumber={dialog.line.serviceLineNumber} onClose={close} />
      )}
    </>
  );
}
