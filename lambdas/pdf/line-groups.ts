import type Big from 'big.js';
import type { InvoiceLine } from '#shared/invoices/invoice';
import { sumOf } from '#shared/money/money';

export interface LineGroup {
  name: string;
  lines: InvoiceLine[];
  amount: Big;
}

function groupOf(name: string, lines: InvoiceLine[]): LineGroup {
  return { name, lines, amount: sumOf(lines.map((line) => line.amount)) };
}

function groupLines(lines: InvoiceLine[], nameOf: (line: InvoiceLine) => string): LineGroup[] {
  const groups = new Map<string, InvoiceLine[]>();
  for (const line of lines) {
    const members = groups.get(nameOf(line)) ?? [];
    members.push(line);
    groups.set(nameOf(line), members);
  }
  return [...groups].map(([name, members]) => groupOf(name, members));
}

/** Named by service line number, which is empty for the lines of no site. */
export function bySite(lines: InvoiceLine[]): LineGroup[] {
  return groupLines(lines, (line) => line.site?.serviceLineNumber ?? '');
}

/** What was charged for, the largest first. Past `most` groups, the smallest become one. */
export function byCharge(lines: InvoiceLine[], most: number): LineGroup[] {
  const groups = groupLines(lines, (line) => line.description).sort((a, b) =>
    b.amount.abs().cmp(a.amount.abs()),
  );
  if (groups.length <= most) return groups;
  const others = groups.slice(most - 1).flatMap((group) => group.lines);
  return [...groups.slice(0, most - 1), groupOf('All other lines', others)];
}

export function siteCount(lines: InvoiceLine[]): number {
  return new Set(lines.flatMap((line) => line.site?.serviceLineNumber ?? [])).size;
}
