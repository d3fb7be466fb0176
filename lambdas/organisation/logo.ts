import { createHash } from 'node:crypto';
import { invalidField } from '#shared/api/errors';
import { LOGO_TOO_LARGE, MAX_LOGO_BYTES } from '#shared/organisation/contracts';
import { logos, readLogo } from './organisation-store';

const FORMATS = [
  { contentType: 'image/png', start: '89504e470d0a1a0a', end: '49454e44ae426082' },
  { contentType: 'image/jpeg', start: 'ffd8ff', end: 'ffd9' },
] as const;

/** The bytes decide the format, since a browser goes by the file's name. */
export function newLogo(dataUrl: string) {
  const bytes = Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
  if (bytes.length > MAX_LOGO_BYTES) throw invalidField('logo', LOGO_TOO_LARGE);
  const format = FORMATS.find(
    ({ start, end }) => bytes.indexOf(start, 0, 'hex') === 0 && bytes.includes(end, 0, 'hex'),
  );
  if (!format) throw invalidField('logo', 'The logo is not a whole PNG or JPEG image');
  const logoId = createHash('sha256').update(bytes).digest('hex');
  return { logoId, write: logos.toPut({ logoId, contentType: format.contentType, bytes }) };
}

export async function logoAsDataUrl(logoId: string | null): Promise<string | null> {
  const logo = await readLogo(logoId);
  return logo && `data:${logo.contentType};base64,${Buffer.from(logo.bytes).toString('base64')}`;
}
