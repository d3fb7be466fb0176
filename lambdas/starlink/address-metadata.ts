import type { StarlinkClient } from './client';
import { optionalText, starlinkAddressSchema } from './fleet-resources';

const schema = starlinkAddressSchema.extend({ metadata: optionalText });

/** An address with its metadata, which an update must send back or lose. */
export function fetchAddressMetadata(starlink: StarlinkClient, addressReferenceId: string) {
  const path = `/addresses/${encodeURIComponent(addressReferenceId)}`;
  return starlink.content({ method: 'GET', path }, schema);
}

/** The id of the address that has exactly this metadata, or null. */
export async function findAddressByMetadata(starlink: StarlinkClient, metadata: string) {
  const found = await starlink.all(
    { method: 'GET', path: '/addresses', query: { metadata } },
    schema,
  );
  return found.find((address) => address.metadata === metadata)?.addressReferenceId ?? null;
}
