import { comparableName } from '#shared/clients/names';
import { nameTaken } from '../clients/client-store';
import { loadFleet } from '../lines/read-model';

/**
 * Release 0.1.0 stored names with their spacing, so the item that reserves "A  B" does not reserve
 * "A B". Later releases write no such name, which makes a plain read safe against races.
 */
export async function checkNameIsFree(name: string, ownId?: string): Promise<void> {
  const wanted = comparableName(name);
  for (const client of (await loadFleet()).clients.values()) {
    if (client.clientId !== ownId && comparableName(client.name) === wanted) throw nameTaken();
  }
}
