import { fold } from '#shared/api/search';
import type { Site } from '#shared/rollouts/contracts';

/** An activation that has yet to end. */
export interface OpenSite extends Pick<Site, 'name' | 'address' | 'kitId'> {
  requestId: string;
}

function keyOf({ name, address }: Pick<Site, 'name' | 'address'>): string {
  return JSON.stringify([fold(name), fold(address)]);
}

/**
 * Gives the function that says why a site would get a second line, if it would. The check of kits
 * misses a site that is sent again with its kit corrected.
 */
export function sameSiteFinder(sites: Site[], open: OpenSite[]) {
  const requests = new Map(open.map((each) => [keyOf(each), each]));
  const firstRows = new Map(sites.toReversed().map((site) => [keyOf(site), site]));
  return (site: Site): string | null => {
    const request = requests.get(keyOf(site));
    if (request) {
      return `Request ${request.requestId} is for this site, with the kit ${request.kitId}. Cancel it first, or give a second line its own name`;
    }
    const first = firstRows.get(keyOf(site)) ?? site;
    if (first === site) return null;
    return `Row ${first.rowNumber} has the same name and address. Give a second line its own name`;
  };
}
