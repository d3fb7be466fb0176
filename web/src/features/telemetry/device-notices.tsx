import type { Status } from '#shared/fleet/status';
import { describeAlert } from '#shared/telemetry/alerts';
import { Notice } from '../../ui/notice';

interface DeviceNoticesProps {
  device: { status: Status; statusReason: string | null };
  reading: { at: string; alerts: string[] };
}

export function isReporting({ status }: { status: Status }): boolean {
  return status === 'online' || status === 'no_service';
}

/** Why a device's values are old, and what Starlink says is wrong with it. */
export function DeviceNotices({ device, reading }: DeviceNoticesProps) {
  const isCurrent = isReporting(device);
  const alerts = reading.alerts.map(describeAlert);
  alerts.sort((a, b) => Number(b.stopsService) - Number(a.stopsService));
  return (
    <>
      {!isCurrent && (
        <Notice tone="warn" title={device.statusReason ?? 'This device has stopped reporting'}>
          These are its last values.
        </Notice>
      )}
      {alerts.map(({ title, meaning, stopsService }) => (
        <Notice
          key={title}
          tone={stopsService ? 'bad' : 'warn'}
          title={isCurrent ? title : `Last reported: ${title}`}
        >
          {meaning}
        </Notice>
      ))}
    </>
  );
}
