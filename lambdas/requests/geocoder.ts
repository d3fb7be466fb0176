import { GeocodeCommand, GeoPlacesClient } from '@aws-sdk/client-geo-places';
import { ApiError, messageOf } from '#shared/api/errors';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';

const places = new GeoPlacesClient(AWS_TIMEOUTS);

/** A town, a district or a whole street can be many kilometres from the site. */
const EXACT_PLACES = [
  'PointAddress',
  'InterpolatedAddress',
  'SecondaryAddress',
  'InferredSecondaryAddress',
  'PointOfInterest',
  'Intersection',
];
const MIN_SCORE = 0.8;

/** The best match for an address, or null. */
export async function geocode(address: string, use: 'Storage' | 'SingleUse' = 'Storage') {
  // Amazon Location's terms allow keeping a result only when it was asked for as `Storage`.
  const query = new GeocodeCommand({ QueryText: address, MaxResults: 1, IntendedUse: use });
  const reply = await places.send(query).catch((error: unknown) => {
    throw new ApiError(502, 'geocoder_unavailable', `The geocoder failed: ${messageOf(error)}`);
  });
  const [best] = reply.ResultItems ?? [];
  const [longitude, latitude] = best?.Position ?? [];
  if (!best || latitude === undefined || longitude === undefined) return null;
  const isStrong =
    EXACT_PLACES.includes(best.PlaceType ?? '') && (best.MatchScores?.Overall ?? 0) >= MIN_SCORE;
  return { label: best.Title ?? address, latitude, longitude, isStrong };
}
