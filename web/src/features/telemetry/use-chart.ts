import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { withUpdate } from '#shared/telemetry/chart-updates';
import { getTelemetryChart, type Chart } from '#shared/telemetry/contracts';
import { RANGES, type Range } from '#shared/telemetry/ranges';
import { SECOND } from '#shared/time/durations';
import { callApi } from '../../lib/api';

export const TELEMETRY_POLL_MS = 10 * SECOND;

/** After the first call, asks only for what has arrived since the last. */
export function useChart(input: { serviceLineNumber: string; terminalId: string; range: Range }) {
  return useQuery<Chart>({
    queryKey: [getTelemetryChart.id, input],
    queryFn: async ({ client, queryKey }) => {
      const held = client.getQueryData<Chart>(queryKey);
      return withUpdate(held, await callApi(getTelemetryChart, { ...input, since: held?.to }));
    },
    meta: { topics: getTelemetryChart.topics },
    placeholderData: keepPreviousData,
    staleTime: TELEMETRY_POLL_MS,
    refetchInterval: Math.max(TELEMETRY_POLL_MS, RANGES[input.range].bucketMs / 10),
  });
}
