import type { Status } from '#shared/fleet/status';
import type { LineVerdict } from '#shared/verdict/contracts';

export interface Device {
  id: string;
  /** As a sentence begins with it: "The dish", "The mesh router". */
  name: string;
  status: Status;
  lastSeenAt: number | null;
  bootedAt: number | null;
  /** Those of its last reading. */
  alerts: string[];
}

export interface Router extends Device {
  dishId: string;
  isMesh: boolean;
  isBypassed: boolean;
}

/** A command that the portal sent, and that Starlink did not refuse. */
export interface SentCommand {
  type: string;
  at: number;
  deviceId: string | null;
  isConfirmed: boolean;
  /** Null for a client. */
  by: string | null;
}

export interface Neighbours {
  up: number;
  /** Fell silent at about the same time as this line. */
  stoppedToo: number;
}

export interface Allowance {
  /** Null where there is no allowance, or the cycle began under another client. */
  used: { percent: number; gb: number; ofGb: number } | null;
  endsAt: number;
  isOptedIn: boolean;
  sharesPool: boolean;
}

/**
 * All that a verdict rests on, in epoch milliseconds. It holds only what the viewer may know, so no
 * rule can give away more.
 */
export interface Evidence {
  now: number;
  isStaff: boolean;
  status: Status;
  statusReason: string | null;
  isActive: boolean;
  endedAt: number | null;
  /** Null also where the debt is an earlier client's. `status` still says that it is suspended. */
  suspension: { at: number; isRestoring: boolean; problem: string | null } | null;
  dishes: Device[];
  routers: Router[];
  /** Newest first. */
  commands: SentCommand[];
  neighbours: Neighbours;
  allowance: Allowance | null;
  canTopUp: boolean;
  /** Unexpected outages that began and ended in the last 24 hours. */
  recentOutages: number;
  incident: { incidentId: string; title: string; update: string | null } | null;
  expectedDowntime: { reason: string; until: number | null } | null;
  /** Set where it went off as expected, and did not come back. */
  dueBackAt: number | null;
}

/** Gives its verdict if the evidence fits it. */
export type Rule = (evidence: Evidence) => LineVerdict | null;
