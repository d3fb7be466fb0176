import { parseSync } from 'ofx-js';
import * as z from 'zod';
import { decodeText } from '#shared/files/decode-text';
import { checkFileSize, UnreadableFile } from '#shared/files/limits';
import { readAmount } from '#shared/money/read-amount';
import { outcomeOf, readingOf, type BankReading, type Outcome } from './reading';

/** The parser gives one element as itself, several as a list, and an empty one as text. */
function many<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => [value || []].flat(), z.array(item)).default([]);
}

const text = z.string().default('');
const transactionSchema = z.object({
  DTPOSTED: text,
  TRNAMT: text,
  FITID: text,
  NAME: text,
  MEMO: text,
  PAYEE: z.object({ NAME: text }).optional(),
  CURRENCY: z.object({ CURSYM: z.string() }).optional(),
});
const statementSchema = z.object({
  CURDEF: text,
  BANKACCTFROM: z.object({ ACCTID: text }).optional(),
  BANKTRANLIST: many(z.object({ STMTTRN: many(transactionSchema) })),
});
const fileSchema = z.object({
  BANKMSGSRSV1: many(z.object({ STMTTRNRS: many(z.object({ STMTRS: many(statementSchema) })) })),
});
type Statement = z.infer<typeof statementSchema>;

export function isOfx(bytes: Uint8Array): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 2000)).replaceAll('\0', '');
  return /OFXHEADER|<OFX>/.test(start);
}

function statementsIn(content: string): Statement[] {
  try {
    return fileSchema
      .parse(parseSync(content).OFX)
      .BANKMSGSRSV1.flatMap((messages) => messages.STMTTRNRS)
      .flatMap((reply) => reply.STMTRS);
  } catch {
    throw new UnreadableFile('The OFX file is cut short or damaged. Download it again.');
  }
}

function outcomesOf({ CURDEF, BANKACCTFROM, BANKTRANLIST }: Statement): Outcome[] {
  const transactions = BANKTRANLIST.flatMap((list) => list.STMTTRN);
  return transactions.map(({ DTPOSTED, TRNAMT, FITID, NAME, MEMO, PAYEE, CURRENCY }, position) => {
    const place = `Transaction ${position + 1}`;
    // OFX allows either decimal mark, and no thousands separator.
    const amount = readAmount(TRNAMT, TRNAMT.includes('.') ? '.' : ',');
    if ('error' in amount) return { problem: `${place}: ${amount.error}` };
    return outcomeOf(place, {
      date: DTPOSTED.trim().replace(/^(\d{4})(\d\d)(\d\d).*/, '$1-$2-$3'),
      amount: amount.amount,
      currency: CURRENCY?.CURSYM ?? CURDEF,
      text: `${PAYEE?.NAME ?? NAME} ${MEMO}`,
      bankId: FITID ? `${BANKACCTFROM?.ACCTID ?? ''}:${FITID}` : undefined,
    });
  });
}

/** Reads the bank statements of an OFX 1 or 2 file, or throws `UnreadableFile`. */
export function readOfx(bytes: Uint8Array): BankReading {
  checkFileSize(bytes.length);
  // OFX 1 closes no text element, so the parser takes an empty one for the start of a group.
  const content = decodeText(bytes).replace(/<(MEMO|NAME|CHECKNUM|REFNUM)>\s*(<\/\1>|(?=<))/g, '');
  const statements = statementsIn(content);
  if (statements.length === 0) throw new UnreadableFile('The OFX file holds no bank statement.');
  return readingOf(statements.flatMap(outcomesOf));
}
