import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { fold } from '#shared/api/search';
import { normaliseDeviceId } from '#shared/fleet/ids';
import type { Site } from '#shared/rollouts/contracts';
import type { Kit } from '#shared/terminals/contracts';
import { looksLikeDevice } from '#shared/terminals/devices';
import type { Line } from '../lines/line';
import type { Fleet } from '../lines/read-model';
import { lineNumberOf } from '../requests/request';
import { requestsNaming } from '../requests/request-store';
import { loadWhyNotSpare } from '../stock/kit-store';
import { fetchLooseKits, kitsAt } from '../stock/list-stock';

function idsOf({ terminalId, kitSerial, dishSerial }: Kit): string[] {
  return [terminalId, kitSerial, dishSerial].flatMap((id) => (id ? normaliseDeviceId(id) : []));
}

/** Gives the function that checks a site's kit. It throws an `ApiError` for one that cannot be used. */
export async function kitChecker(
  { accountNumber, sites }: { accountNumber: string; sites: Site[] },
  fleet: Fleet,
  caller: Principal,
) {
  const [loose, whyNotSpare] = await Promise.all([
    fetchLooseKits(accountNumber, caller),
    loadWhyNotSpare(),
  ]);
  const known = new Map<string, { kit: Kit; line?: Line }>();
  const remember = (kit: Kit, line?: Line) => {
    for (const id of idsOf(kit)) known.set(id, { kit, line });
  };
  for (const kit of loose) remember(kit);
  for (const line of fleet.lines) for (const kit of kitsAt(line)) remember(kit, line);
  const keyOf = ({ kitId }: Site) =>
    normaliseDeviceId(known.get(normaliseDeviceId(kitId))?.kit.terminalId ?? kitId);
  const keys = sites.map(keyOf);

  return async (site: Site, clientId: string | null) => {
    if (!looksLikeDevice(site.kitId)) {
      throw conflict(`"${site.kitId}" is not a kit serial, dish serial or terminal id`);
    }
    const first = sites[keys.indexOf(keyOf(site))];
    if (first !== site) throw conflict(`Row ${first?.rowNumber} has the same kit`);

    const id = normaliseDeviceId(site.kitId);
    const { kit, line } = known.get(id) ?? {};
    const earlier = (await Promise.all((kit ? idsOf(kit) : [id]).map(requestsNaming))).flat();
    for (const request of earlier) {
      const { message, status, requestId } = request;
      if (message.type !== 'activation' || status === 'cancelled') continue;
      const isThisSite = fold(message.serviceLineName) === fold(site.name);
      if (status !== 'completed') {
        if (isThisSite) return { already: `Request ${requestId} is for this site` };
        throw conflict(`Request ${requestId} has this kit, for ${message.serviceLineName}`);
      }
      // Found by its request, as the site's dish may have been replaced since.
      const opened = fleet.linesByNumber.get(lineNumberOf(request) ?? '');
      if (isThisSite && opened?.active) return { already: `It is ${opened.serviceLineNumber}` };
    }
    if (line) throw conflict(`This kit is on service line ${line.serviceLineNumber}`);
    const why = kit && whyNotSpare(kit, clientId);
    if (why) throw conflict(`This kit ${why}`);
    // Two rollouts that are checked at once arrive at one id, and so at one request.
    return { requestId: `rollout-${id}-${earlier.length + 1}`, isOnAccount: kit !== undefined };
  };
}
