import type { ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import type { LinePlan } from '#shared/line-actions/contracts';
import { formatUtcDate, lineName } from '../../lib/format';
import { ConfirmDialog } from '../../ui/dialog';
import { Facts } from '../../ui/stat';

export interface ActionProps {
  line: LineDetail;
  plan: LinePlan;
  /** One for the dialog's whole life, so that a second click or a retry buys nothing more. */
  purchaseId: string;
  onClose(): void;
}

export function billDate(date: string | null): string {
  return date ? formatUtcDate(date) : 'the next bill date';
}

interface ActionDialogProps<Input> extends Pick<ActionProps, 'line' | 'onClose'> {
  title: string;
  confirmLabel: string;
  price: string;
  effective: string;
  isDangerous?: boolean;
  command: {
    mutate(input: Input, options: { onSuccess(): void }): void;
    isPending: boolean;
    error: Error | null;
  };
  /** Null while the form is incomplete. */
  input: Input | null;
  children?: ReactNode;
}

/** Every line action shows its price and its effective date before it is confirmed. */
export function ActionDialog<Input>({
  line,
  price,
  effective,
  command,
  input,
  children,
  ...dialog
}: ActionDialogProps<Input>) {
  return (
    <ConfirmDialog
      {...dialog}
      description={`${lineName(line)} (${line.serviceLineNumber})`}
      busy={command.isPending}
      error={command.error}
      disabled={input === null}
      onConfirm={() => input && command.mutate(input, { onSuccess: dialog.onClose })}
    >
      {children}
      <div className="rounded-lg bg-raised p-3">
        <Facts
          facts={[
            ['Price', price],
            ['Effective', effective],
          ]}
        />
      </div>
    </ConfirmDialog>
  );
}
