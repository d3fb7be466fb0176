import * as z from 'zod';
import { ODD_LINES } from '../../infra/simulator/demo/fleet';
import { unpackJson } from '../../lambdas/platform/packed-json';
import { inEachAccount, LINES } from './cast';

const OFFLINE = inEachAccount(ODD_LINES.offline);
const SILENT = [...OFFLINE, LINES.firstResumed];
const LOSING_THEIR_DISH = ODD_LINES.noTerminal;

/** No device falls silent on its line, so a lost read must not pass for an outage. */
export function* checkNotices({ portal, items }) {
  const toldDown = items
    .filter((item) => item.sk === 'DIGEST')
    .flatMap((item) => unpackJson(Buffer.from(item.packed, 'base64'), z.looseObject({})).notices)
    .filter((notice) => notice.kind === 'offline')
    .map((notice) => notice.serviceLineNumber);
  for (const [position, { serviceLineNumber }] of portal.lines.entries()) {
    if (LOSING_THEIR_DISH.includes(position)) continue;
    const times = toldDown.filter((number) => number === serviceLineNumber).length;
    const least = Number(OFFLINE.includes(position));
    const most = Number(SILENT.includes(position));
    if (times < least || times > most) yield `${serviceLineNumber} was called down ${times} times`;
  }
}
