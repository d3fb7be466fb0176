import { expect, it } from 'vitest';
import { isPublicAddress, webhookProblem } from './webhook-address';

it.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.16.0.1',
  '192.168.1.1',
  '169.254.1.1',
  '100.64.0.1',
  '224.0.0.1',
  '::1',
  '::7f00:1',
  '::ffff:10.0.0.1',
  '64:ff9b::a00:1',
  '2002:a00:1::',
  'fd00::1',
  'fe80::1',
  'not an address',
])('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

it.each(['93.184.216.34', '2606:2800:220:1::1'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

it.each([
  ['example.com/hook', /^Enter an address/],
  ['http://example.com/hook', /https/],
  ['https://user:word@example.com/', /password/],
  ['https://2130706433/', /public/],
  ['https://0x7f.1/', /public/],
  ['https://[::ffff:127.0.0.1]/', /public/],
])('refuses %s', (address, problem) => {
  expect(webhookProblem(address)).toMatch(problem);
});

it('accepts an https name, which is judged on connecting', () => {
  expect(webhookProblem('https://example.com:8443/hook?key=1')).toBeNull();
});
