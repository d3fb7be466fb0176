import { randomInt } from 'node:crypto';
import { TOTP } from 'otpauth';
import { AwsError } from '../service';

export function newCode(digits: number): string {
  return String(randomInt(10 ** digits)).padStart(digits, '0');
}

export function wrongCode(): AwsError {
  return new AwsError(
    'CodeMismatchException',
    'Invalid verification code provided, please try again.',
  );
}

export function isAuthenticatorCode(secret: string, token: string, timestamp: number): boolean {
  return new TOTP({ secret }).validate({ token, timestamp, window: 1 }) !== null;
}

/** Where a code went, masked. An unknown address gets the same reply. */
export function deliveryTo(email: string) {
  const Destination = `${email[0]}***@${email.split('@')[1]?.[0]}***`;
  return { AttributeName: 'email', DeliveryMedium: 'EMAIL', Destination };
}
