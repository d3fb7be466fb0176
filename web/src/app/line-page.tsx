import { DetailsCard } from '../features/fleet-table/details-card';
import { LineActions } from '../features/line-actions/line-actions';
import { MuteButton } from '../features/notices/mute-button';
import { UptimeSection } from '../features/outages/uptime-section';
import { RouterConfiguration } from '../features/routers/router-configuration';
import { ReplaceDishButton } from '../features/stock/replace-dish';
import { ProtectButton } from '../features/suspension/protect-button';
import { LineRuleSection } from '../features/rules/line-rule-section';
import { TelemetryPage } from '../features/telemetry/telemetry-page';
import { UsageCard } from '../features/usage/usage-card';
import { UsageSection } from '../features/usage/usage-section';

export function LinePage() {
  return (
    <TelemetryPage
      actions={(line) => (
        <>
          <ProtectButton line={line} />
          <MuteButton line={line} />
          <ReplaceDishButton line={line} />
          <LineActions line={line} />
        </>
      )}
      summary={(line) => <UsageCard line={line} />}
      routerConfiguration={(routerId) => <RouterConfiguration routerId={routerId} />}
      sections={(line) => (
        <>
          <UsageSection line={line} />
          <LineRuleSection line={line} />
          <UptimeSection line={line} />
          <DetailsCard line={line} />
        </>
      )}
    />
  );
}
