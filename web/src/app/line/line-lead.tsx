import type { LineDetail } from '#shared/fleet/contracts';
import { LatestNote } from '../../features/verdict/latest-note';
import { Contacts, LineSummary, PlanName, SummaryItem } from '../../features/verdict/line-summary';
import { UptimeBar } from '../../features/verdict/uptime-bar';
import { useVerdict } from '../../features/verdict/use-verdict';
import { VerdictCard } from '../../features/verdict/verdict-card';
import { QueryState } from '../../ui/query-state';
import { FixButton } from './fix-button';
import { useLineActions } from './use-line-actions';

/** What a visitor came for: the verdict, its fix, and the facts that a call needs. */
export function LineLead({ line }: { line: LineDetail }) {
  const query = useVerdict(line);
  // Held here, so that an open dialog outlasts the verdict that offered it.
  const lineActions = useLineActions(line);
  return (
    <>
      <QueryState query={query} errorTitle="Failed to work out the verdict">
        {({ fix, contact, ...verdict }) => (
          <>
            <VerdictCard
              verdict={{ ...verdict, fix }}
              fix={fix && <FixButton {...{ line, fix, contact, lineActions }} />}
            />
            <LineSummary>
              <SummaryItem label="Plan">
                <PlanName {...verdict} />
              </SummaryItem>
              <SummaryItem label="Contact">
                <Contacts contact={contact} />
              </SummaryItem>
              <SummaryItem label="Latest note">
                <LatestNote line={line} />
              </SummaryItem>
              <SummaryItem label="Uptime this cycle">
                <UptimeBar line={line} />
              </SummaryItem>
            </LineSummary>
          </>
        )}
      </QueryState>
      {lineActions.dialog}
    </>
  );
}
