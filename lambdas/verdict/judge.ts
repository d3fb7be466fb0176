import type { LineVerdict } from '#shared/verdict/contracts';
import type { Evidence } from './evidence';
import { restarting } from './reboots';
import { healthy, SERVICE_RULES } from './service-rules';
import { explainSilence } from './silence-rules';
import { STANDING_RULES } from './standing-rules';

const RULES = [...STANDING_RULES, restarting, explainSilence, ...SERVICE_RULES];

/** The first rule that fits gives the verdict. */
export function judge(evidence: Evidence): LineVerdict {
  for (const rule of RULES) {
    const verdict = rule(evidence);
    if (verdict) return verdict;
  }
  return healthy(evidence);
}
