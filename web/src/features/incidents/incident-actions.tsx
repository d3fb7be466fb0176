import { useState, type ComponentType } from 'react';
import {
  assignIncident,
  endIncident,
  postIncidentUpdate,
  type IncidentDetail,
} from '#shared/incidents/contracts';
import { counted } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { useCanCall, useSession } from '../../lib/session';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/dialog';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput, SelectInput, TextAreaInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';
import { OwnerInput } from '../../widgets/owners/owner-input';

interface DialogProps {
  incident: IncidentDetail;
  onClose(): void;
}

interface UpdateValues {
  text: string;
  audience: 'customers' | 'staff';
  clientId?: string;
}

const AUDIENCES = [
  { value: 'staff', label: 'Staff only' },
  {
    value: 'customers',
    label: 'Customers',
    hint: 'They see it in the portal, and their recipients are sent it. It cannot be taken back.',
  },
];

function UpdateDialog({ incident: { incidentId, clients }, onClose }: DialogProps) {
  const form = useForm(postIncidentUpdate, {
    initial: { text: '' },
    toInput: ({ clientId, ...values }: UpdateValues, requestId) => ({
      ...values,
      incidentId,
      requestId,
      clientId: values.audience === 'customers' ? clientId : undefined,
    }),
    ignoresEnter: true,
    success: 'Update posted',
    onDone: onClose,
  });
  return (
    <FormDialog form={form} title="Post an Update" submitLabel="Post" onClose={onClose}>
      <TextAreaInput form={form} name="text" label="Update" required maxLength={500} />
      <RadioInput form={form} name="audience" label="Who sees it" options={AUDIENCES} />
      {form.values.audience === 'customers' && (
        <SelectInput
          form={form}
          name="clientId"
          label="Which customers"
          blank={`All that are affected (${counted(clients.length, 'client')})`}
          options={clients.map(({ clientId, name }) => ({ value: clientId, label: name }))}
        />
      )}
    </FormDialog>
  );
}

function OwnerDialog({ incident: { incidentId }, onClose }: DialogProps) {
  const form = useForm(assignIncident, {
    initial: { incidentId, ownerId: useSession().profile.userId },
    success: 'Owner saved',
    onDone: onClose,
  });
  return (
    <FormDialog form={form} title="Set the Owner" submitLabel="Save" onClose={onClose}>
      <OwnerInput {...useField(form, 'ownerId')} />
    </FormDialog>
  );
}

function EndDialog({ incident: { incidentId, downCount }, onClose }: DialogProps) {
  const end = useCommand(endIncident, { success: 'Incident ended' });
  const rest = downCount
    ? ` ${counted(downCount, 'line')} still down will then be listed and reported one by one.`
    : '';
  return (
    <ConfirmDialog
      title="End the Incident"
      description={`Recipients are told that it is over, and it cannot be reopened.${rest}`}
      confirmLabel="End Incident"
      isDangerous={Boolean(downCount)}
      busy={end.isPending}
      error={end.error}
      onConfirm={() => end.mutate({ incidentId }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

export function IncidentActions({ incident }: { incident: IncidentDetail }) {
  const [opened, open] = useState<{ Dialog: ComponentType<DialogProps> } | null>(null);
  if (!useCanCall(postIncidentUpdate) || !incident.acceptsUpdates) return null;
  return (
    <>
      <Button onClick={() => open({ Dialog: OwnerDialog })}>Set Owner</Button>
      {!incident.endedAt && (
        <Button onClick={() => open({ Dialog: EndDialog })}>End Incident</Button>
      )}
      <Button variant="primary" onClick={() => open({ Dialog: UpdateDialog })}>
        Post Update
      </Button>
      {opened && <opened.Dialog incident={incident} onClose={() => open(null)} />}
    </>
  );
}
