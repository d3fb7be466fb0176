import type { Action } from '#shared/conditions/condition';
import type { Occurrence, View } from './condition';
import type { FleetFacts, LineFacts } from './line-facts';

/** Turns a rule about one line into a condition's `find`. */
export function onEachLine(rule: (facts: LineFacts, view: View, now: number) => Occurrence | null) {
  return ({ lines, now }: FleetFacts, view: View): Occurrence[] =>
    lines.map((facts) => rule(facts, view, now)).filter((occurrence) => occurrence !== null);
}

export function openLine(label: string) {
  return ({ about }: Occurrence): Action => ({
    label,
    to: `/telemetry/${encodeURIComponent(about.subject.id)}`,
  });
}
