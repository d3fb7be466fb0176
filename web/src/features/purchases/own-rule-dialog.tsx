import Big from 'big.js';
import { formatMoney, toAmount, type Money } from '#shared/money/money';
import { removeOwnRule, setOwnRule, type Offer } from '#shared/purchases/contracts';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { NumberInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { formatSum } from '../../widgets/purchases/outcome';

interface OwnRuleDialogProps {
  serviceLineNumber: string;
  offer: Offer;
  block: { gb: number; total: Money };
  onClose(): void;
}

export function OwnRuleDialog({ serviceLineNumber, offer, block, onClose }: OwnRuleDialogProps) {
  const { atPercent = 90, maxBlocksPerCycle = 1 } = offer.rule ?? {};
  const form = useForm(setOwnRule, {
    initial: { atPercent, maxBlocksPerCycle },
    toInput: (values: { atPercent: number; maxBlocksPerCycle: number }) => ({
      ...values,
      serviceLineNumber,
      shown: block.total,
    }),
    ignoresEnter: true,
    success: 'Automatic top-up saved',
    onDone: onClose,
  });
  const { amount, currency } = block.total;
  const count = form.values.maxBlocksPerCycle;
  const most =
    Number.isInteger(count) && count > 0 && toAmount(new Big(amount).times(count), currency);
  return (
    <FormDialog form={form} title="Automatic Top-Up" submitLabel="Save" onClose={onClose}>
      <NumberInput form={form} name="atPercent" label="Buy when this % of the data is used" />
      <NumberInput
        form={form}
        name="maxBlocksPerCycle"
        label="Most blocks in a billing cycle"
        hint={`Your limit for a site is ${offer.blocksPerLine} a month`}
      />
      <Notice>
        Each block of {block.gb} GB is {formatSum(block.total)} before tax
        {most && `, so at most ${formatMoney(most, currency)} a cycle`}. If the price rises or a
        limit is reached, it becomes a request.
      </Notice>
    </FormDialog>
  );
}

export function StopOwnRule({ serviceLineNumber }: { serviceLineNumber: string }) {
  const remove = useCommand(removeOwnRule, {
    success: 'Automatic top-up turned off',
    failure: 'Failed to turn off the automatic top-up',
  });
  return (
    <Button busy={remove.isPending} onClick={() => remove.mutate({ serviceLineNumber })}>
      Turn Off
    </Button>
  );
}
