import { clientInputSchema } from '#shared/clients/contracts';
import type { ImportRow } from './contracts';

const { contactEmail, contactPhone, notes } = clientInputSchema.shape;

const PLACEHOLDER = /^(n\/?a|none|null|nil|unknown|[-–—?])?$/i;
const SCIENTIFIC = /^\d([.,]\d+)?E\+?\d+$/i;
const ADDRESS = /[^\s<>()[\],;:"/|@]+@[^\s<>()[\],;:"/|@]+/g;
const NUMBER = /\(?\+?\(?\d[\d ()-]*\d/g;
/** E.164 allows 15 digits, which may follow a dialling prefix such as 00. */
const PHONE_DIGITS = { least: 7, most: 17 };

interface Contact {
  value: string;
  /** Whether the cell says more than `value` does. */
  hasMore: boolean;
}

function readEmail(cell: string): Contact {
  const found = (cell.match(ADDRESS) ?? []).map((each) => each.replace(/^'|['.]+$/g, ''));
  const value = found.find((each) => contactEmail.safeParse(each).success) ?? '';
  // In "ann lee@example.com" the space may be a slip, and lee@ someone else.
  if (/^[^@<:,;]*[^\s@<:,;]\s+[^\s@<:(]+@/.test(cell)) return { value: '', hasMore: true };
  return { value, hasMore: !value || new Set(found).size > 1 };
}

function readPhone(cell: string): Contact {
  const text = cell
    .replace(/^(tel|phone|mobile|cell)\b[.:]?\s*/i, '')
    .replace(/^(\d{7,})[.,]0+$/, '$1')
    .replace(/[\p{Pd}\u2212]/gu, '-')
    .replace(/^(\+?[\d ]{2,6})\/(?=[\d ]{6,}$)/, '$1 ')
    .replace(/[.\p{Zs}]+/gu, ' ')
    .trim();
  const countDigits = (number: string) => number.replace(/\D/g, '').length;
  const isPhone = (number: string) =>
    contactPhone.safeParse(number).success && countDigits(number) <= PHONE_DIGITS.most;
  if (isPhone(text) && !text.includes('\n')) return { value: text, hasMore: false };
  const value = (text.match(NUMBER) ?? [])
    .map((number) => number.replace('(+', '+('))
    .find((number) => isPhone(number) && countDigits(number) >= PHONE_DIGITS.least);
  return { value: value ?? '', hasMore: value !== text.replace('(+', '+(') };
}

const CONTACTS = [
  { field: 'contactEmail', label: 'Email', read: readEmail },
  { field: 'contactPhone', label: 'Phone', read: readPhone },
] as const;

/** Keeps one address and one number. A cell that holds more goes to the notes, with a warning. */
export function cleanContacts(given: ImportRow): { row: ImportRow; warnings: string[] } {
  const row = { ...given };
  const warnings: string[] = [];
  for (const { field, label, read } of CONTACTS) {
    const cell = given[field].trim();
    row[field] = '';
    if (PLACEHOLDER.test(cell)) continue;
    if (SCIENTIFIC.test(cell)) {
      warnings.push(
        `${label} "${cell}" is left out: Excel damaged it, and digits are lost. Format the column as text and type it again.`,
      );
      continue;
    }
    const { value, hasMore } = read(cell);
    row[field] = value;
    if (!hasMore) continue;
    const longer = notes.safeParse(`${row.notes}\n${label}: ${cell}`.trim());
    if (longer.success) row.notes = longer.data;
    const outcome = value ? `${value} is used` : 'it is not valid, and is left empty';
    warnings.push(
      `${label} "${cell}": ${outcome}.${longer.success ? ' The cell is kept in Notes.' : ''}`,
    );
  }
  return { row, warnings };
}
