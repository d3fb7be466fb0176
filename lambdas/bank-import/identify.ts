import Big from 'big.js';
import { fold } from '#shared/api/search';
import type { Receipt } from '#shared/bank-import/contracts';
import type { BookedPayment } from '../payments/payment-list';
import { digestOf, paymentIdOf } from '../payments/payment-store';

/** Runs of letters and of digits, so that "inv 0042" and "INV-0042" have the same words. */
export function wordsOf(text: string): string[] {
  return fold(text).match(/\p{L}+|\d+/gu) ?? [];
}

export const keyOf = (text: string) => wordsOf(text).join('');

export interface Identified {
  receipt: Receipt;
  requestId: string;
  /** The last payment that was booked for it. */
  payment: BookedPayment | undefined;
}

/**
 * Gives each receipt the request id that it has in any file. Equal receipts are numbered, so that
 * two on one day are two payments. After a reversal the id moves on, so it can be booked again.
 */
export function identify(receipts: Receipt[], payments: Map<string, BookedPayment>): Identified[] {
  const seen = new Map<string, number>();
  return receipts.map((receipt) => {
    const { date, amount, currency, text, bankId } = receipt;
    const mark = bankId ?? keyOf(text);
    const content = digestOf([date, new Big(amount).toFixed(), currency, mark]);
    const occurrence = (seen.get(content) ?? 0) + 1;
    seen.set(content, occurrence);

    let reversed: BookedPayment | undefined;
    for (let attempt = 1; ; attempt++) {
      const requestId = `bank:${content}:${occurrence}:${attempt}`;
      const payment = payments.get(paymentIdOf(requestId));
      if (!payment?.reversal) return { receipt, requestId, payment: payment ?? reversed };
      reversed = payment;
    }
  });
}
