import type { ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import type { LinePlan } from '#shared/line-actions/contracts';
import { formatUtcDate, lineName } from '../../lib/format';
import { Facts } from '../../ui/stat';
import { FormDialog } from '../../widgets/form/form';
import { type FormStatus } from '../../widgets/form/use-form';

export interface ActionProps {
  line: LineDetail;
  plan: LinePlan;
  onClose(): void;
}

export function billDate(date: string | null): string {
  return date ? formatUtcDate(date) : 'the next bill date';
}

interface ActionDialogProps extends Pick<ActionProps, 'line' | 'onClose'> {
  title: string;
  submitLabel: string;
  price: string;
  effective: string;
  isDangerous?: boolean;
  disabled?: boolean;
  form: FormStatus;
  children?: ReactNode;
}

/** Every line action shows its price and its effective date before it is confirmed. */
export function ActionDialog({ line, price, effective, children, ...dialog }: ActionDialogProps) {
  return (
    <FormDialog {...dialog} description={`${lineName(line)} (${line.serviceLineNumber})`}>
      {children}
      <div className="rounded-lg bg-raised p-3">
        <Facts
          facts={[
            ['Price', price],
            ['Effective', effective],
          ]}
        />
      </div>
    </FormDialog>
  );
}
