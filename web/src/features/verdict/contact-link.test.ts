import { expect, it } from 'vitest';
import { contactLink } from './contact-link';

const client = { phone: '+1 (555) 555-0100', email: 'office@example.com' };
const nobody = { site: null, phone: null, email: null };

it.each([
  [{ ...client, site: 'Gate 12, +263 77 555 0101' }, 'Call the Site', 'tel:+263775550101'],
  [{ ...client, site: '+44 (0)20 7946 0000' }, 'Call the Site', 'tel:+442079460000'],
  [{ ...client, site: 'site12345678@example.com' }, 'Call the Client', 'tel:+15555550100'],
  [{ ...nobody, site: 'Room 101, a@example.com' }, 'E-mail the Site', 'mailto:a@example.com'],
  [{ ...nobody, email: client.email }, 'E-mail the Client', 'mailto:office@example.com'],
])('reaches %j by "%s"', (contact, label, href) => {
  expect(contactLink(contact)).toEqual({ label, href });
});

it('makes no link of text that holds no number or address', () => {
  expect(contactLink({ ...nobody, site: 'javascript:alert(1)' })).toBeNull();
});
