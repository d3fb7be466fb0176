/** A file that cannot be imported at all. The message says why, and what to do. */
export class UnreadableFile extends Error {}

const SPREADSHEET_SIGNATURES = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

function startsWith(bytes: Uint8Array, signature: number[]): boolean {
  return signature.every((byte, at) => bytes[at] === byte);
}

/** Without a byte order mark, UTF-16 shows as a zero in every other byte of Latin text. */
function utf16Order(bytes: Uint8Array): string | null {
  if (startsWith(bytes, [0xff, 0xfe])) return 'utf-16le';
  if (startsWith(bytes, [0xfe, 0xff])) return 'utf-16be';
  const start = bytes.subarray(0, 400);
  const zerosAt = (parity: number) => start.filter((byte, at) => !byte && at % 2 === parity).length;
  if (zerosAt(1) > start.length / 4) return 'utf-16le';
  return zerosAt(0) > start.length / 4 ? 'utf-16be' : null;
}

/** UTF-8 or UTF-16, and otherwise Windows-1252, which is what Excel's plain "CSV" is in the West. */
export function decodeText(bytes: Uint8Array): string {
  if (SPREADSHEET_SIGNATURES.some((signature) => startsWith(bytes, signature))) {
    throw new UnreadableFile('This is a spreadsheet or archive. Save it as CSV and choose that.');
  }
  const utf16 = utf16Order(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
