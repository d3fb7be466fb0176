import type { Finding } from '#shared/system/findings';

const LABELS = { ok: 'ok     ', warning: 'WARNING', failure: 'FAILED ' };

/** Prints the findings, and returns how many are failures. */
export function report(findings: Finding[]): number {
  for (const { level, check, detail, advice } of findings) {
    console.log(`${LABELS[level]} ${check}: ${detail}`);
    if (advice) console.log(`        ${advice}`);
  }
  return findings.filter(({ level }) => level === 'failure').length;
}
