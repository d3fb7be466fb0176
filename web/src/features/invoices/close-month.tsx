import { Lock } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import type * as z from 'zod';
import { isOpen } from '#shared/jobs/job';
import { monthName } from '#shared/statements/calendar';
import { finaliseStatements, type listStatementMonths } from '#shared/statements/contracts';
import { counted } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { FormDialog } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';

export type Months = z.output<typeof listStatementMonths.output>;

interface Props {
  month: string;
  months: Months;
  onStarted(): void;
}

function CloseDialog({ month, months, onStarted, onClose }: Props & { onClose(): void }) {
  const form = useForm(finaliseStatements, {
    initial: { month },
    ignoresEnter: true,
    onDone: () => {
      onStarted();
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title={`Finalise ${monthName(month)}?`}
      description="Every client's charges are calculated afresh and frozen. This cannot be undone: later changes become adjustments on the next month. No invoice is issued yet."
      submitLabel="Finalise"
      onClose={onClose}
    >
      {months.openMonth === null && (
        <Notice>This is your first month. Earlier months can never be billed here.</Notice>
      )}
    </FormDialog>
  );
}

export function CloseMonth(props: Props) {
  const { month, months } = props;
  const { job } = months;
  const [isAsking, setAsking] = useState(false);
  const isRunning = job !== null && isOpen(job);
  const flagCount = months.items.find((each) => each.month === month)?.flagCount ?? 0;
  return (
    <Card
      title={`${monthName(month)} is open`}
      description="Closing it freezes the charges that its invoices are made from."
      actions={
        <>
          <Link to={`${paths.statements}?month=${month}`} className={buttonClass()}>
            View Statements
          </Link>
          <Button
            variant="primary"
            icon={Lock}
            disabled={isRunning}
            onClick={() => setAsking(true)}
          >
            Close Month
          </Button>
        </>
      }
    >
      {isRunning && (
        <ProgressBar
          label="Calculating statements"
          done={job.progress?.done ?? 0}
          total={job.progress?.total ?? 0}
        />
      )}
      {job?.status === 'failed' && (
        <Notice tone="bad" title="The last calculation failed">
          {job.error}
        </Notice>
      )}
      {!isRunning && flagCount > 0 && (
        <Notice tone="warn" title={`The last calculation raised ${counted(flagCount, 'flag')}`}>
          A flag, such as a line without a price, keeps the month open. View the statements to put
          it right, or to close in spite of it.
        </Notice>
      )}
      {isAsking && <CloseDialog {...props} onClose={() => setAsking(false)} />}
    </Card>
  );
}
