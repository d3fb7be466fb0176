import { OwnClientPage } from '../../widgets/clients/own-client-page';
import { Timeline } from '../../widgets/timeline/timeline';

export function ActivityPage() {
  return (
    <OwnClientPage title="Activity" permission="lines:read">
      {(clientId) => <Timeline key={clientId} of={{ clientId }} />}
    </OwnClientPage>
  );
}
