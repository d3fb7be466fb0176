export type Axis = 'latitude' | 'longitude';
export type Pin = Record<Axis, number>;

const HEMISPHERES: Record<Axis, Record<string, number>> = {
  latitude: { N: 1, S: -1 },
  longitude: { E: 1, W: -1 },
};

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const SIZE = new RegExp(
  `^(?<degrees>${NUMBER})(?: ?° ?(?:(?<minutes>${NUMBER}) ?'? ?(?:(?<seconds>(?<=[' ])${NUMBER}) ?"?)?)?)?$`,
);
const MARKS = /^(?<before>[NSEW+-])? ?(?<size>\d.*?) ?(?<after>[NSEW])?$/;
const MAX_LENGTH = 100;

/** Word processors and maps write these signs in several ways. */
function plain(text: string): string {
  return text
    .slice(0, MAX_LENGTH)
    .replace(/[−–]/g, '-')
    .replace(/[º˚]/g, '°')
    .replace(/[′’‘]/g, "'")
    .replace(/[″”“]|''/g, '"')
    .replace(/\s+/g, ' ')
    .trim()
    .toUpperCase();
}

function readSize(text: string): number | null {
  const parts = SIZE.exec(text)?.groups;
  if (!parts) return null;
  const read = (part = '0') => Number(part.replace(',', '.'));
  const [degrees, minutes, seconds] = [
    read(parts.degrees),
    read(parts.minutes),
    read(parts.seconds),
  ];
  if (!parts.minutes) return degrees;
  if (!Number.isInteger(degrees) || minutes >= 60 || seconds >= 60) return null;
  return Number((degrees + minutes / 60 + seconds / 3600).toFixed(6));
}

/** Reads `-18.97`, `-18,97`, `18.97 S` or `18°58'12"S`. Null for anything else. */
export function readDegrees(text: string, axis: Axis): number | null {
  const { before, size = '', after } = MARKS.exec(plain(text))?.groups ?? {};
  // In `-18.97 S` the two marks may agree or cancel out.
  if (before && after) return null;
  const signs: Record<string, number> = { '+': 1, '-': -1, ...HEMISPHERES[axis] };
  const sign = signs[before ?? after ?? '+'];
  const degrees = readSize(size);
  return sign === undefined || degrees === null ? null : sign * degrees;
}

function pinOf(first: string, second: string): Pin | null {
  const latitude = readDegrees(first, 'latitude');
  const longitude = readDegrees(second, 'longitude');
  return latitude === null || longitude === null ? null : { latitude, longitude };
}

/** Reads both coordinates from one text, such as `-18.97, 32.67`, if it can be divided in one way only. */
export function readPin(text: string): Pin | null {
  const pair = plain(text).replace(/^\((.*)\)$/, '$1');
  if (readDegrees(pair, 'latitude') !== null) return null;
  const readings = [...pair.matchAll(/ ?[,;/] ?| /g)].flatMap(({ index, 0: separator }) => {
    const [first, second] = [pair.slice(0, index), pair.slice(index + separator.length)];
    const isLongitudeFirst = /[EW]/.test(first) && /[NS]/.test(second);
    return (isLongitudeFirst ? pinOf(second, first) : pinOf(first, second)) ?? [];
  });
  return readings.length === 1 ? (readings[0] ?? null) : null;
}
