import { acceptAdvice, type AdviceOffer } from '#shared/purchases/contracts';
import { formatUtcDate } from '../../lib/format';
import { Facts } from '../../ui/stat';
import { FormDialog } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';
import { ObstacleNotice } from '../../widgets/purchases/obstacle-notice';
import { formatSum, usePurchaseOutcome } from '../../widgets/purchases/outcome';

interface AdviceDialogProps {
  serviceLineNumber: string;
  advice: AdviceOffer;
  onClose(): void;
}

export function AdviceDialog({ serviceLineNumber, advice, onClose }: AdviceDialogProps) {
  const { adviceId, monthlyPrice, effectiveAt, obstacle } = advice;
  const form = useForm(acceptAdvice, {
    toInput: (_: object, requestId) => ({
      serviceLineNumber,
      requestId,
      adviceId,
      shown: monthlyPrice,
    }),
    ...usePurchaseOutcome((price) => `New plan ordered at ${price} a month`, onClose),
  });
  const price = monthlyPrice && `${formatSum(monthlyPrice)} a month, before tax`;
  return (
    <FormDialog
      form={form}
      title="Change Plan"
      submitLabel={obstacle ? 'Send Request' : 'Change Plan'}
      onClose={onClose}
    >
      <Facts
        facts={[
          ['From', advice.currentLabel],
          ['To', advice.advisedLabel],
          ['Price', price ?? 'Ask your provider'],
          ['Starts', effectiveAt ? formatUtcDate(effectiveAt) : 'On the next bill date'],
        ]}
      />
      {advice.reliesOnExtras && (
        <p className="text-muted">In a busy month this plan needs extra data, charged on top.</p>
      )}
      <ObstacleNotice obstacle={obstacle} />
    </FormDialog>
  );
}
