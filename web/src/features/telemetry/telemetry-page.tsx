import type { ReactNode } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';

/** Other features' parts of the page, which the app puts in. */
interface TelemetryPageProps {
  /** In the page's header, beside its own buttons. */
  actions?(line: LineDetail): ReactNode;
  /** Below the header. */
  summary(line: LineDetail): ReactNode;
  /** Below the router's telemetry. The id is null where the terminal has no router. */
  routerConfiguration(line: LineDetail, routerId: string | null): ReactNode;
  /** At the end, whether or not the line has a terminal. */
  sections(line: LineDetail): ReactNode;
}

export function TelemetryPage(_props: TelemetryPageProps) {
  return null;
}
