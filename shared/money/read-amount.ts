import Big from 'big.js';
import { amountSchema } from './money';

export type DecimalMark = '.' | ',';

/** `choices` holds both meanings of an amount such as 1,250, and is otherwise empty. */
export type AmountReading = { amount: string } | { error: string; choices: string[] };

const CURRENCY = new RegExp(
  `[A-Z]{0,2}\\p{Sc}|(?<![A-Z])(${Intl.supportedValuesOf('currency').join('|')})(?![A-Z])`,
  'u',
);
const NEGATIVE = /^-(.*)$|^(.*)-$|^\((.*)\)$/;
/** In thousands, or in India's lakhs, with one separator throughout. */
const GROUPED = /^[1-9]\d{0,2}([ ',.])(?:(?:\d{3}\1)*|(?:\d\d\1)+)\d{3}$/;

/** The currency's code or symbol that is written with an amount. */
export function currencyMarkIn(text: string): string | null {
  return CURRENCY.exec(text.normalize('NFKC'))?.[0] ?? null;
}

function readWithMark(written: string, mark: DecimalMark): string | null {
  const text = written
    .normalize('NFKC')
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/’/g, "'")
    .replace(CURRENCY, '')
    .trim();
  const negated = NEGATIVE.exec(text)?.slice(1).join('');
  const [whole = '', fraction = '', ...more] = (negated ?? text.replace(/^\+/, ''))
    .trim()
    .split(mark);
  if (more.length > 0 || !(whole || fraction)) return null;
  const digits = GROUPED.test(whole) ? whole.replace(/\D/g, '') : whole;
  const unsigned = `${digits || '0'}${fraction && `.${fraction}`}`;
  if (/\D/.test(digits) || !amountSchema.safeParse(unsigned).success) return null;
  return negated && Number(unsigned) !== 0 ? `-${unsigned}` : unsigned;
}

/** An amount as people write it, as an exact decimal. Without `mark`, 1,250 is never guessed. */
export function readAmount(text: string, mark: DecimalMark | null = null): AmountReading {
  const marks: DecimalMark[] = mark ? [mark] : ['.', ','];
  const [amount, other] = new Set(marks.flatMap((each) => readWithMark(text, each) ?? []));
  if (amount === undefined) {
    return { error: `"${text}" is not an amount, such as 12${mark ?? '.'}50.`, choices: [] };
  }
  if (other === undefined) return { amount };
  const choices = [amount, other].map((each) => new Big(each).toFixed());
  return { error: `Is "${text}" ${choices.join(' or ')}?`, choices };
}

/** The mark that some amount proves, as 12,50 does, if no other amount proves the opposite. */
function provenMark(texts: string[]): DecimalMark | null {
  const proves = (mark: DecimalMark, other: DecimalMark) =>
    texts.some((text) => readWithMark(text, mark) && !readWithMark(text, other));
  const isPoint = proves('.', ',');
  if (isPoint === proves(',', '.')) return null;
  return isPoint ? '.' : ',';
}

/** Gives the reader for a file's amounts. Pass those of all its columns, as they share one mark. */
export function amountReader(column: string[], chosen: DecimalMark | null = null) {
  const mark = chosen ?? provenMark(column);
  return { mark, read: (text: string) => readAmount(text, mark) };
}
