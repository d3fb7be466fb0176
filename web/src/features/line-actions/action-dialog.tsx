import type { ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import type { LinePlan } from '#shared/line-actions/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { formatUtcDate, lineName } from '../../lib/format';
import { Notice } from '../../ui/notice';
import { Facts } from '../../ui/stat';
import { FormDialog } from '../../widgets/form/form';
import { type FormStatus } from '../../widgets/form/use-form';
import type { CommandPlan } from '../../widgets/plans/use-command-plan';

export interface ActionProps {
  line: LineDetail;
  plan: LinePlan;
  onClose(): void;
}

export function billDate(date: string | null): string {
  return date ? formatUtcDate(date) : 'the next bill date';
}

/** Starlink's `endDate` falls on the day before the bill day, and service runs to that day's end. */
export function endingDate(endDate: string | null): string {
  return billDate(endDate && toIso(Math.ceil(Date.parse(endDate) / DAY) * DAY));
}

interface ActionDialogProps extends Pick<ActionProps, 'line' | 'onClose'> {
  title: string;
  submitLabel: string;
  price: string;
  effective: string;
  isDangerous?: boolean;
  /** Where one is given, nothing can be confirmed until its plan has arrived. */
  preview?: CommandPlan;
  form: FormStatus;
  children?: ReactNode;
}

/** Every line action shows its price and its effective date before it is confirmed. */
export function ActionDialog(props: ActionDialogProps) {
  const { line, price, effective, preview, children, ...dialog } = props;
  const isUnplanned = preview?.plan === null;
  return (
    <FormDialog
      {...dialog}
      disabled={isUnplanned}
      description={`${lineName(line)} (${line.serviceLineNumber})`}
    >
      {children}
      {preview?.problem && <Notice tone="warn">{preview.problem}</Notice>}
      <div className="rounded-lg bg-raised p-3">
        <Facts
          facts={[
            ['Price', isUnplanned ? '—' : price],
            ['Effective', isUnplanned ? '—' : effective],
          ]}
        />
      </div>
    </FormDialog>
  );
}
