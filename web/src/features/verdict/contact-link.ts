import type { LineContact } from '#shared/verdict/contracts';

const EMAIL = /[\w.+-]+@[\w-]+(\.[\w-]+)+/;
const PHONE = /\+?\(?\d[\d ()-]{5,}\d/g;
const MIN_DIGITS = 7;

export function phoneHref(text: string | null): string | null {
  const numbers = text?.replace(EMAIL, '').match(PHONE) ?? [];
  // The (0) of "+44 (0)20" is dialled only from within the country.
  const dialled = numbers.map((each) =>
    each.replace(/^(\+\d+) ?\(0\)/, '$1').replace(/[^+\d]/g, ''),
  );
  const number = dialled.find((each) => each.replace('+', '').length >= MIN_DIGITS);
  return number ? `tel:${number}` : null;
}

export function mailHref(text: string | null): string | null {
  const address = text?.match(EMAIL)?.[0];
  return address ? `mailto:${address}` : null;
}

/** The quickest way to someone who can look at the dish. A site's contact is free text. */
export function contactLink({ site, phone, email }: LineContact) {
  const ways = [
    { label: 'Call the Site', href: phoneHref(site) },
    { label: 'Call the Client', href: phoneHref(phone) },
    { label: 'E-mail the Site', href: mailHref(site) },
    { label: 'E-mail the Client', href: mailHref(email) },
  ];
  return ways.flatMap(({ label, href }) => (href ? [{ label, href }] : []))[0] ?? null;
}
