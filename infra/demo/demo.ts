import type { ApiCaller } from '../local/api-caller';
import type { RunningHost } from '../local/host';
import type { Simulator } from '../simulator/simulator';

export const ADMIN_EMAIL = 'admin@example.com';
export const DEMO_PASSWORD = 'starlink-demo';

export interface Demo {
  host: RunningHost;
  simulator: Simulator;
  /** The portal's API, as the admin. Demo data goes in the way a user's would. */
  call: ApiCaller;
}

/** One part of the demo's data. It runs once per data folder, or again if it was cut short. */
export interface DemoStep {
  name: string;
  run(demo: Demo): Promise<void>;
}
