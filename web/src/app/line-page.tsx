import { ExpectedDowntime } from '../features/downtime/expected-downtime';
import { DetailsCard } from '../features/fleet-table/details-card';
import { MuteButton } from '../features/notices/mute-button';
import { UptimeSection } from '../features/outages/uptime-section';
import { OfferCard } from '../features/purchases/offer-card';
import { PositionCard } from '../features/positions/position-card';
import { RouterConfiguration } from '../features/routers/router-configuration';
import { FinishReplacingButton } from '../features/stock/replace-dish';
import { ProtectButton } from '../features/suspension/protect-button';
import { LineRuleSection } from '../features/rules/line-rule-section';
import { TelemetryPage } from '../features/telemetry/telemetry-page';
import { UsageSection } from '../features/usage/usage-section';
import { VerdictBadge } from '../features/verdict/verdict-badge';
import { Timeline } from '../widgets/timeline/timeline';
import { LineActionsMenu } from './line/line-actions-menu';
import { LineLead } from './line/line-lead';

export function LinePage() {
  return (
    <TelemetryPage
      actions={(line) => (
        <>
          <ProtectButton line={line} />
          <MuteButton line={line} />
          <FinishReplacingButton line={line} />
          <LineActionsMenu line={line} />
        </>
      )}
      badge={(line) => <VerdictBadge line={line} />}
      lead={(line) => (
        <>
          <LineLead line={line} />
          <OfferCard line={line} />
          <PositionCard line={line} />
        </>
      )}
      routerConfiguration={(routerId) => <RouterConfiguration routerId={routerId} />}
      sections={(line) => (
        <>
          <UsageSection line={line} />
          <UptimeSection line={line} expected={<ExpectedDowntime line={line} />} />
          <Timeline
            key={line.serviceLineNumber}
            of={{ serviceLineNumber: line.serviceLineNumber, clientId: line.clientId }}
          />
          <div
            id="site"
            className="grid grid-cols-1 gap-4 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none"
          >
            <DetailsCard line={line} />
            <LineRuleSection line={line} />
          </div>
        </>
      )}
    />
  );
}
