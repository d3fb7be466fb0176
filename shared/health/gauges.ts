import * as z from 'zod';

export const gaugeNameSchema = z.enum([
  'TelemetryLag',
  'FleetSyncAge',
  'UsageRoundAge',
  'UsageRoundFailures',
  'BudgetUse',
]);
export type GaugeName = z.infer<typeof gaugeNameSchema>;

interface Gauge {
  label: string;
  unit: 'Seconds' | 'Percent';
  /** From this value on, the health page shows a problem and CloudWatch raises an alarm. */
  limit: number;
  impact: string;
}

export const GAUGES: Record<GaugeName, Gauge> = {
  TelemetryLag: {
    label: 'Telemetry lag',
    unit: 'Seconds',
    limit: 15 * 60,
    impact: 'Every line shows an unknown status. Starlink forgets unread telemetry after 8 hours.',
  },
  FleetSyncAge: {
    label: 'Since the last fleet sync',
    unit: 'Seconds',
    limit: 3 * 3600,
    impact: 'Lines and terminals that were added or changed at Starlink do not show.',
  },
  UsageRoundAge: {
    label: 'Since the last usage batch',
    unit: 'Seconds',
    limit: 3 * 3600,
    impact: 'Customers see old data usage, and may pass their allowance without knowing.',
  },
  UsageRoundFailures: {
    label: 'Lines failing their usage sync',
    unit: 'Percent',
    limit: 20,
    impact: 'These lines show old data usage.',
  },
  BudgetUse: {
    label: 'Request budget in use',
    unit: 'Percent',
    // Background work stops at 70% and people's clicks at 95%.
    limit: 90,
    impact: 'Reboots, WiFi changes and activations are delayed or refused.',
  },
};

export function isOverLimit(name: GaugeName, value: number | null): boolean {
  return value !== null && value >= GAUGES[name].limit;
}
