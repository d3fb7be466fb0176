import { useQuery } from '@tanstack/react-query';
import { startBatch } from '#shared/batches/contracts';
import { bulkCommandSchema, type BulkCommand } from '#shared/bulk/commands';
import { callApi } from '../../lib/api';

const TYPING_PAUSE_MS = 250;

function isUnfinished(command: BulkCommand): boolean {
  if (command.type === 'change_tags') return command.add.length + command.remove.length === 0;
  return command.type === 'set_client' && command.clientId === '';
}

/** What is still to be chosen or corrected before a command can be previewed. */
function problemOf(command: BulkCommand): string | undefined {
  if (isUnfinished(command)) return 'Fill this in to see what would change.';
  return bulkCommandSchema.safeParse(command).error?.issues[0]?.message;
}

/** A dry run of the command as it stands. It is never refreshed unasked, as it is being agreed to. */
export function useBulkPreview(command: BulkCommand, serviceLineNumbers: string[], id: string) {
  const problem = problemOf(command);
  const fetchPage = async (previewPage: number) => {
    const trial = { requestId: id, command, serviceLineNumbers, dryRun: true, previewPage };
    const { preview, total } = await callApi(startBatch, trial);
    if (!preview) throw new Error('This command has no preview');
    return { preview, total };
  };
  const query = useQuery({
    queryKey: ['bulkPreview', id, command],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      return fetchPage(1);
    },
    enabled: problem === undefined,
    staleTime: Infinity,
    gcTime: 0,
  });
  const fetchLines = async (page: number) => (await fetchPage(page)).preview.lines;
  return { problem, query, fetchLines };
}
