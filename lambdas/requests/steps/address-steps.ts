import { distanceKm } from '#shared/positions/distance';
import type { Pin } from '#shared/requests/coordinates';
import { auditCommand } from '../../audit/audit-log';
import { fetchAddressMetadata, findAddressByMetadata } from '../../starlink/address-metadata';
import { createAddress, fetchLinesAt, updateAddress } from '../../starlink/provisioning';
import { geocode } from '../geocoder';
import { likelyPin } from '../pin-slip';
import { refreshedLine } from './recheck';
import { auditEntry, cannotProceed, known, lineOf, notYet } from './step';
import type { StepHandler, StepRun } from './step';

/** About 100 metres, as Starlink may round what it is given. */
const TOLERANCE_DEGREES = 0.001;

function wantedPlace({ request: { message } }: StepRun) {
  return known(message.type === 'unlocking' ? null : message);
}

function addressBody(run: StepRun) {
  const { address } = wantedPlace(run);
  return { addressLines: [address], formattedAddress: address, ...known(run.request.facts.place) };
}

/** Stops for a pin that looks mirrored or swapped. Resolves to a note on one that was not checked. */
async function checkGivenPin(run: StepRun, address: string, given: Pin): Promise<string> {
  if (run.request.facts.keepsPin) return ' (confirmed by an admin)';
  // A pin is how a request gets by without the geocoder, so its failure does not stop one.
  const match = await geocode(address, 'SingleUse').catch(() => null);
  if (!match) return ' (not compared with the address, which could not be looked up)';
  const likely = likelyPin(given, match);
  if (!likely) return '';
  await run.save({ likelyPin: likely });
  const km = Math.round(distanceKm(given, match)).toLocaleString('en');
  throw cannotProceed(
    `The pin ${given.latitude}, ${given.longitude} is ${km} km from the address, but ${likely.latitude}, ${likely.longitude} fits it. A sign may be wrong, or the coordinates swapped`,
  );
}

export const geocodeAddress: StepHandler = async (run) => {
  const { address, latitude = null, longitude = null } = wantedPlace(run);
  if (latitude !== null && longitude !== null) {
    const place = { latitude, longitude };
    const remark = await checkGivenPin(run, address, place);
    return { facts: { place }, note: `Given: ${latitude}, ${longitude}${remark}` };
  }
  const match = await geocode(address);
  if (!match?.isStrong) {
    const found = match
      ? `The address matched only roughly, as ${match.label}`
      : 'The address was not found';
    throw cannotProceed(`${found}. Please give its coordinates (latitude and longitude)`);
  }
  const { label, isStrong: _isStrong, ...place } = match;
  return { facts: { place }, note: `${label}: ${place.latitude}, ${place.longitude}` };
};

/** Starlink cannot delete an address, so a retry finds its own by its metadata and a correction edits it. */
export const saveNewAddress: StepHandler = async (run) => {
  const { starlink, request } = run;
  const metadata = `portal-request-${request.reference}`;
  const body = { ...addressBody(run), metadata };
  const { addressReferenceId: recorded, addressRequested } = request.facts;
  const isRetry = addressRequested || request.run > 1;
  const made = recorded ?? (isRetry ? await findAddressByMetadata(starlink, metadata) : null);
  if (made) {
    const entry = auditEntry(run, 'address.updated', { after: body });
    await auditCommand(entry, () => updateAddress(starlink, made, body));
    return { facts: { addressReferenceId: made } };
  }
  await run.save({ addressRequested: true });
  const entry = auditEntry(run, 'address.created', { after: body });
  const { addressReferenceId } = await auditCommand(entry, () => createAddress(starlink, body));
  return { facts: { addressReferenceId } };
};

/** No call points a line at another address, so a move edits the record, and every line on it. */
export async function checkAddressIsOwn(run: StepRun, addressReferenceId: string): Promise<void> {
  const others = (await fetchLinesAt(run.starlink, addressReferenceId))
    .map((line) => line.serviceLineNumber)
    .filter((number) => number !== lineOf(run).serviceLineNumber);
  if (others.length === 0) return;
  const more = others.length > 50 ? ` and ${others.length - 50} more` : '';
  throw cannotProceed(
    `Other lines share this line's address record and would move with it: ${others.slice(0, 50).join(', ')}${more}`,
  );
}

export const moveAddress: StepHandler = async (run) => {
  const { starlink } = run;
  const id = known(run.request.facts.addressReferenceId);
  // Again, as a resume may come days after the first check.
  await checkAddressIsOwn(run, id);
  const { metadata, ...before } = await fetchAddressMetadata(starlink, id);
  const after = addressBody(run);
  await auditCommand(auditEntry(run, 'address.updated', { before, after }), () =>
    updateAddress(starlink, id, { ...after, metadata: metadata ?? undefined }),
  );
  return {};
};

export const verifyAddress: StepHandler = async (run) => {
  const line = await refreshedLine(run);
  const place = known(run.request.facts.place);
  const isNear = (axis: 'latitude' | 'longitude') =>
    Math.abs((line[axis] ?? Infinity) - place[axis]) <= TOLERANCE_DEGREES;
  if (!isNear('latitude') || !isNear('longitude')) {
    throw notYet('Starlink accepted the new address, but still shows another position');
  }
  return {};
};
