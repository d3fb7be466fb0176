import {
  keepPreviousData,
  onlineManager,
  QueryCache,
  QueryClient,
  useMutation,
  useQuery,
  type Query,
} from '@tanstack/react-query';
import { toast } from 'sonner';
import type * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import type { Operation } from '#shared/api/operation';
import type { Topic } from '#shared/realtime/topics';
import { MINUTE } from '#shared/time/durations';
import { callApi } from './api';
import { noteFailedRead } from './hinted-polling';
import { toastError } from './toasts';

declare module '@tanstack/react-query' {
  interface Register {
    queryMeta: { topics: readonly Topic[] };
  }
}

function isWorthRetrying(error: Error): boolean {
  return !(error instanceof ApiError) || error.status < 400 || error.status >= 500;
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error) {
      if (!isWorthRetrying(error)) return;
      noteFailedRead();
      retimePolls();
    },
  }),
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 1 && isWorthRetrying(error),
      staleTime: MINUTE,
      gcTime: 5 * MINUTE,
      refetchOnWindowFocus: false,
    },
  },
});

/** Makes every read work out its polling interval again. */
export function retimePolls(): void {
  for (const { observers } of queryClient.getQueryCache().getAll()) {
    for (const observer of observers) observer.setOptions(observer.options);
  }
}

function readsOf(topics: readonly Topic[]) {
  const predicate = (query: Query) =>
    query.meta?.topics.some((topic) => topics.includes(topic)) ?? false;
  return { predicate };
}

/** Refetches what is on screen, and forgets what is not, among the reads of these topics. */
export function refreshTopics(topics: readonly Topic[]): Promise<void> {
  return queryClient.invalidateQueries(readsOf(topics));
}

/** The same, for a Refresh button: it rejects if any read fails. */
export async function rereadTopics(topics: readonly Topic[]): Promise<void> {
  if (!onlineManager.isOnline()) throw new Error('This device is offline');
  await queryClient.invalidateQueries(readsOf(topics), { throwOnError: true });
}

interface ReadOptions<Data> {
  /** Polling pauses while the tab is hidden. */
  pollMs?: number | ((data: Data | undefined) => number | false);
  enabled?: boolean;
  staleMs?: number;
  /** For lists: the last result stays on screen while another search or page loads. */
  keepPrevious?: boolean;
}

export function useRead<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  input: z.input<Input>,
  { pollMs, enabled, staleMs = MINUTE, keepPrevious }: ReadOptions<z.output<Output>> = {},
) {
  return useQuery<z.output<Output>>({
    queryKey: [operation.id, input],
    queryFn: () => callApi(operation, input),
    meta: { topics: operation.topics },
    enabled,
    staleTime: staleMs,
    refetchInterval: typeof pollMs === 'function' ? (query) => pollMs(query.state.data) : pollMs,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

interface CommandOptions<Result> {
  success?: string | ((result: Result) => string);
  /** The error toast's title, above the server's reason. Without one, the caller shows the error. */
  failure?: string;
}

/** A write. It is sent once, and then whatever depends on its topics is refetched. */
export function useCommand<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  { success, failure }: CommandOptions<z.output<Output>> = {},
  send = (input: z.input<Input>) => callApi(operation, input),
) {
  return useMutation({
    mutationFn: send,
    // Offline, fail now: a command that waits and is sent minutes later would surprise its user.
    networkMode: 'always',
    onSuccess: (result) => {
      if (success) toast.success(typeof success === 'function' ? success(result) : success);
    },
    onError: (error) => {
      if (failure) toastError(failure, error);
    },
    onSettled: () => void refreshTopics(operation.topics),
  });
}
