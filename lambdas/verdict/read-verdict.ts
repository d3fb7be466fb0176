import type { Principal } from '#shared/access/principal';
import type { LineVerdict } from '#shared/verdict/contracts';
import type { Line } from '../lines/line';
import { gatherEvidence } from './gather';
import { judge } from './judge';

/** For one line that the caller may see. It costs several reads, so it is not for lists. */
export async function readVerdict(line: Line, caller: Principal): Promise<LineVerdict> {
  return judge(await gatherEvidence(line, caller));
}
