import { Replace } from 'lucide-react';
import { useId, useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import * as contracts from '#shared/stock/contracts';
import { listSpareTerminals, type Kit } from '#shared/terminals/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const OLD_KIT_STATES = [
  { value: 'faulty', label: 'Faulty', hint: 'Never offered as a spare' },
  { value: 'returned', label: 'Returned', hint: 'Not a spare until it is put back in stock' },
  { value: 'in_stock', label: 'In stock', hint: 'It works, and can be used again' },
];

const nameOf = (kit: Kit) => kit.kitSerial ?? kit.terminalId;

interface DialogProps {
  line: LineDetail;
  unfinished: contracts.Replacement | null;
  onClose(): void;
}

function ReplaceDishDialog({ line, unfinished, onClose }: DialogProps) {
  const { serviceLineNumber } = line;
  // Kept as they were, since the old kit leaves the line halfway through.
  const [oldKits] = useState<Kit[]>(unfinished ? [unfinished.oldKit] : line.terminals);
  const spares = useRead(listSpareTerminals, { serviceLineNumber }).data?.items ?? [];
  const listId = useId();
  const drop = useCommand(contracts.dropDishReplacement, { failure: 'Failed to leave it' });
  const form = useForm(contracts.replaceDish, {
    initial: {
      serviceLineNumber,
      terminalId: oldKits.length === 1 ? oldKits[0]?.terminalId : '',
      device: unfinished ? nameOf(unfinished.newKit) : '',
      oldKitState: unfinished?.oldKitState ?? 'faulty',
      reason: '',
    },
    ignoresEnter: true,
    success: ({ newKit }) => `${nameOf(newKit)} is on the line`,
    onDone: onClose,
  });
  const leave = () => drop.mutate({ serviceLineNumber }, { onSuccess: onClose });
  return (
    <FormDialog
      form={form}
      title="Replace Dish"
      description="The old kit comes off, and the new one goes on with the old router's WiFi config. The site is offline in between. The line and its billing stay."
      submitLabel={unfinished ? 'Finish' : 'Replace'}
      errorTitle="The replacement is not finished"
      otherActions={unfinished && <Button onClick={leave}>Leave Unfinished</Button>}
      onClose={onClose}
    >
      {unfinished?.problem && !form.error && (
        <Notice tone="warn" title="This replacement stopped halfway">
          {unfinished.problem}
        </Notice>
      )}
      <SelectInput
        form={form}
        name="terminalId"
        label="Old Kit"
        blank={oldKits.length > 1 ? 'Choose a kit' : undefined}
        options={oldKits.map((kit) => ({ value: kit.terminalId, label: nameOf(kit) }))}
      />
      <TextInput
        form={form}
        name="device"
        label="New Kit"
        list={listId}
        autoComplete="off"
        hint="Pick a spare, or type a serial. A new kit is added to the account first."
      />
      <datalist id={listId}>
        {spares.map((kit) => (
          <option key={kit.terminalId} value={nameOf(kit)} />
        ))}
      </datalist>
      <RadioInput
        form={form}
        name="oldKitState"
        label="Mark the old kit"
        options={OLD_KIT_STATES}
      />
      <TextInput form={form} name="reason" label="Reason" />
    </FormDialog>
  );
}

function useReplacement({ serviceLineNumber }: LineDetail) {
  const enabled = useCanCall(contracts.replaceDish);
  return useRead(contracts.getDishReplacement, { serviceLineNumber }, { enabled });
}

/** Takes up the line's unfinished replacement, if it has one. */
export function ReplaceDish({ line, onClose }: Omit<DialogProps, 'unfinished'>) {
  const query = useReplacement(line);
  if (query.data)
    return <ReplaceDishDialog {...{ line, onClose }} unfinished={query.data.unfinished} />;
  return (
    <Dialog title="Replace Dish" onClose={onClose}>
      <QueryState query={query} errorTitle="Failed to look for an unfinished replacement">
        {() => null}
      </QueryState>
    </Dialog>
  );
}

export function FinishReplacingButton({ line }: { line: LineDetail }) {
  const unfinished = useReplacement(line).data?.unfinished;
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      {unfinished && (
        <Button icon={Replace} variant="primary" onClick={() => setIsOpen(true)}>
          Finish Replacing Dish
        </Button>
      )}
      {isOpen && <ReplaceDish line={line} onClose={() => setIsOpen(false)} />}
    </>
  );
}
