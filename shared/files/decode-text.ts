import { analyse } from 'chardet';

/** Below this, chardet has seen neither a byte order mark nor valid multi-byte text. */
const SURE = 80;
/** chardet takes seconds over a large file, so it gets a part, from the first byte beyond ASCII. */
const SAMPLE_BYTES = 10_000;

/**
 * Unicode, or else Windows-1252, which is Excel's plain "CSV" in the West. chardet's choice among
 * one-byte encodings rests on prose, and is often wrong for a list of names.
 */
export function decodeText(bytes: Uint8Array): string {
  // chardet knows UTF-16 only by its mark. Without one, a first Latin letter has a zero byte.
  const zeroAt = bytes.subarray(0, 2).indexOf(0);
  if (zeroAt >= 0) return new TextDecoder(zeroAt === 0 ? 'utf-16be' : 'utf-16le').decode(bytes);
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const unicode = analyse(bytes.subarray(start, start + SAMPLE_BYTES)).find(
    ({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence >= SURE,
  );
  return new TextDecoder(unicode?.name ?? 'windows-1252').decode(bytes);
}
