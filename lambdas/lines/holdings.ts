import { groupBy } from '../platform/chunks';
import type { Line } from './line';
import { perFleet, type Fleet } from './read-model';

/** A client's time with a line, in epoch milliseconds. `to` is Infinity while it lasts. */
export interface Holding {
  line: Line;
  assignmentId: string;
  clientId: string;
  from: number;
  to: number;
}

export function holdingsOfLine(line: Line): Holding[] {
  return line.assignments.map(({ assignmentId, clientId, from, to }) => ({
    line,
    assignmentId,
    clientId,
    from: Date.parse(from),
    to: to === null ? Infinity : Date.parse(to),
  }));
}

const byClient = perFleet(({ lines }) =>
  groupBy(lines.flatMap(holdingsOfLine), (holding) => holding.clientId),
);

/** Past and present. */
export function holdingsOfClient(fleet: Fleet, clientId: string): Holding[] {
  return byClient(fleet).get(clientId) ?? [];
}
