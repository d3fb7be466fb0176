import { SESv2Client } from '@aws-sdk/client-sesv2';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { canSendMail, sendMail } from './mail';

const ses = mockClient(SESv2Client);
const mail = { to: 'noc@example.com', subject: 'Site\r\nOne is down', text: '<b>Site</b>' };

beforeEach(() => {
  ses.reset();
  vi.stubEnv('MAIL_SENDER', 'portal@example.com');
});

it('sends plain text under a subject of one line', async () => {
  await sendMail(mail);
  expect(ses.call(0).args[0].input.Content.Simple).toEqual({
    Subject: { Data: 'Site One is down', Charset: 'UTF-8' },
    Body: { Text: { Data: '<b>Site</b>', Charset: 'UTF-8' } },
  });
});

it.each(['MessageRejected', 'SendingPausedException', 'TooManyRequestsException'])(
  'leaves %s to its caller, and sends no second copy',
  async (name) => {
    ses.rejects({ name });
    await expect(sendMail(mail)).rejects.toMatchObject({ name });
    expect(ses.calls()).toHaveLength(1);
  },
);

it('calls nothing without a sender', async () => {
  vi.stubEnv('MAIL_SENDER', '');
  expect(canSendMail()).toBe(false);
  await expect(sendMail(mail)).rejects.toThrow('MAIL_SENDER');
  expect(ses.calls()).toEqual([]);
});
