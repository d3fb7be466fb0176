import { useMutation } from '@tanstack/react-query';
import { toast } from 'sonner';
import { itemStatusSchema, routersOf, type Batch } from '#shared/batches/batch';
import { assignLines, LINE_IS_TAKEN } from '#shared/clients/contracts';
import type { LineSummary } from '#shared/fleet/contracts';
import { callApi } from '../../lib/api';
import { refreshTopics } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { fetchBatchItems, useBatchRun } from '../../widgets/batches/use-batch-run';

export interface Handover {
  line: LineSummary;
  routerIds: string[];
}

interface AssignButtonProps {
  lines: LineSummary[];
  clientId: string;
  effectiveAt?: string;
  label?: string;
  disabled?: boolean;
  onAssigned(lines: LineSummary[], handovers: Handover[]): void;
  children: string;
}

interface Result {
  serviceLineNumber: string;
  error: string | null;
  routersToReconfigure: string[];
}

async function resultsOf(batch: Batch): Promise<Result[]> {
  return (await fetchBatchItems(batch, itemStatusSchema.options)).map((item) => ({
    serviceLineNumber: item.label,
    error: ['succeeded', 'skipped'].includes(item.status)
      ? null
      : (item.message ?? batch.stopReason),
    routersToReconfigure: routersOf(item),
  }));
}

function report(failures: Result[], total: number) {
  const [first] = failures;
  if (!first) {
    toast.success(
      total === 1 ? 'Service line assigned successfully' : `${total} service lines assigned`,
    );
  } else if (total > 1) {
    const reasons = failures.slice(0, 5).map((each) => `${each.serviceLineNumber}: ${each.error}`);
    toastError(
      `${failures.length} of ${total} service lines could not be assigned`,
      reasons.join('; '),
    );
  } else if (first.error === LINE_IS_TAKEN) {
    toastError('Service line could not be assigned - it may already be assigned to another client');
  } else toastError(`Failed to assign service line: ${first.error}`);
}

export function AssignButton({
  lines,
  clientId,
  effectiveAt,
  label,
  disabled,
  onAssigned,
  children,
}: AssignButtonProps) {
  const { run, running } = useBatchRun();
  async function send(): Promise<Result[]> {
    const serviceLineNumbers = lines.map((line) => line.serviceLineNumber);
    if (lines.length === 1) {
      return (await callApi(assignLines, { clientId, serviceLineNumbers, effectiveAt })).results;
    }
    const command = { type: 'assign_lines', clientId, effectiveAt } as const;
    return resultsOf(await run({ command, serviceLineNumbers }));
  }

  const assign = useMutation({
    networkMode: 'always',
    async mutationFn() {
      const results = await send();
      const byNumber = new Map(results.map((result) => [result.serviceLineNumber, result]));
      const resultOf = (line: LineSummary) => byNumber.get(line.serviceLineNumber);
      const handovers = lines.map((line) => ({
        line,
        routerIds: resultOf(line)?.routersToReconfigure ?? [],
      }));
      onAssigned(
        lines.filter((line) => [null, LINE_IS_TAKEN].includes(resultOf(line)?.error ?? null)),
        handovers.filter(({ routerIds }) => routerIds.length > 0),
      );
      report(
        results.filter((result) => result.error),
        lines.length,
      );
    },
    onError: (error) => toastError(`Failed to assign service line: ${error.message}`),
    // Awaited, so that the button stays busy until its row has gone.
    onSettled: () => refreshTopics(assignLines.topics),
  });
  if (running) return <BatchProgress batch={running} />;
  return (
    <Button
      aria-label={label}
      disabled={disabled}
      busy={assign.isPending}
      onClick={() => assign.mutate()}
    >
      {children}
    </Button>
  );
}
