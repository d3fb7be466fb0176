import { useMutation } from '@tanstack/react-query';
import { toast } from 'sonner';
import { assignLines, LINE_IS_TAKEN } from '#shared/clients/contracts';
import type { LineSummary } from '#shared/fleet/contracts';
import { callApi } from '../../lib/api';
import { refreshTopics } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

const LINES_PER_REQUEST = 100;

export interface Handover {
  line: LineSummary;
  routerIds: string[];
}

interface AssignButtonProps {
  lines: LineSummary[];
  clientId: string;
  effectiveAt?: string;
  label?: string;
  onAssigned(lines: LineSummary[], handovers: Handover[]): void;
  children: string;
}

function report(failures: { serviceLineNumber: string; error: string | null }[], total: number) {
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
  onAssigned,
  children,
}: AssignButtonProps) {
  const assign = useMutation({
    networkMode: 'always',
    async mutationFn() {
      const failures = [];
      for (let at = 0; at < lines.length; at += LINES_PER_REQUEST) {
        const batch = lines.slice(at, at + LINES_PER_REQUEST);
        const serviceLineNumbers = batch.map((line) => line.serviceLineNumber);
        const { results } = await callApi(assignLines, {
          clientId,
          serviceLineNumbers,
          effectiveAt,
        });
        failures.push(...results.filter((result) => result.error));
        const handovers = batch.map((line, position) => ({
          line,
          routerIds: results[position]?.routersToReconfigure ?? [],
        }));
        onAssigned(
          batch.filter((_, position) =>
            [null, LINE_IS_TAKEN].includes(results[position]?.error ?? null),
          ),
          handovers.filter(({ routerIds }) => routerIds.length > 0),
        );
      }
      report(failures, lines.length);
    },
    onError: (error) => toastError(`Failed to assign service line: ${error.message}`),
    // Awaited, so that the button stays busy until its row has gone.
    onSettled: () => refreshTopics(assignLines.topics),
  });
  return (
    <Button aria-label={label} busy={assign.isPending} onClick={() => assign.mutate()}>
      {children}
    </Button>
  );
}
