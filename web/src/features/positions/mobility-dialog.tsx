import type { LineDetail } from '#shared/fleet/contracts';
import { getLinePosition, setLineMobility, type Mobility } from '#shared/positions/contracts';
import { useRead } from '../../lib/queries';
import { Dialog } from '../../ui/dialog';
import { QueryState } from '../../ui/query-state';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const TITLE = 'Fixed or Moving';

const OPTIONS: { value: Mobility; label: string; hint: string }[] = [
  {
    value: 'automatic',
    label: 'Go by its travels',
    hint: 'It counts as moving for 30 days after its dish was last under way.',
  },
  {
    value: 'fixed',
    label: 'A fixed site',
    hint: 'It is shown at its address, and flagged if its dish reports from far away.',
  },
  {
    value: 'moving',
    label: 'A vessel or vehicle',
    hint: 'It is shown where it last reported, and never flagged.',
  },
];

interface MobilityProps {
  line: LineDetail;
  onClose(): void;
}

function MobilityForm({ line, mobility, onClose }: MobilityProps & { mobility: Mobility }) {
  const form = useForm(setLineMobility, {
    initial: { serviceLineNumber: line.serviceLineNumber, mobility },
    success: 'Saved. The fleet map follows within a minute',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={TITLE}
      description="This changes nothing at Starlink, and not the plan."
      submitLabel="Save"
      onClose={onClose}
    >
      <RadioInput form={form} name="mobility" label="What is this line?" options={OPTIONS} />
    </FormDialog>
  );
}

export function MobilityDialog({ line, onClose }: MobilityProps) {
  const query = useRead(getLinePosition, { serviceLineNumber: line.serviceLineNumber });
  if (query.data) return <MobilityForm {...{ line, onClose }} mobility={query.data.mobility} />;
  return (
    <Dialog title={TITLE} onClose={onClose}>
      <QueryState query={query} errorTitle="Failed to load the line">
        {() => null}
      </QueryState>
    </Dialog>
  );
}
