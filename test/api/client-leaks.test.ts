import { beforeAll, describe, expect, it } from 'vitest';
import { rolesWith } from '#shared/access/permissions';
import { createApiKey } from '#shared/api-keys/contracts';
import { operations } from '#shared/api/operations';
import { revealWifiPassword } from '#shared/routers/contracts';
import { MINUTE } from '#shared/time/durations';
import { addEventWebhook } from '#shared/webhooks/contracts';
import { mail } from '../../infra/local/mail';
import { plantSecrets } from '../support/leaks/plant-secrets';
import { readEveryWay, readReplyTo, textOfFile } from '../support/leaks/read-everything';
import { tables, useFixture } from '../support/operation-rows';
import { hasPoppler } from '../support/pdf';
import { ADMIN } from '../support/portal';

const MANAGER = 'manager@example.com';
const LONG = 600_000;

/** Mail to anyone else counts as the owning client's. `viewer` manages the other client too. */
const NOT_THEIRS = /^(admin|tech|bookkeeper|installer|disabled|other|viewer)@/;

/** A field that is named for what a client must not know, unless it is empty. */
const STAFF_FIELD = /"\w*(cost(?!Centre)|margin|markup)\w*":(?!null|false|\[\])/i;

const rows = Object.assign({}, ...Object.values(tables));
const isRead = ({ method }) => method === 'GET';
const forClients = operations.filter(
  ({ permission }) => permission !== 'public' && rolesWith(permission).includes('client'),
);

describe.skipIf(!hasPoppler)('what a client can get', () => {
  const fixture = useFixture();
  const { portal } = fixture;
  /** What each caller got. The manager comes last, as its writes change what there is to read. */
  const got = {};
  let secrets, known;

  beforeAll(async () => {
    const address = `${portal.environment.WEBHOOK_TEST_ORIGIN}/client`;
    await portal.admin(addEventWebhook, { address, clientId: fixture.clientId });
    ({ secrets, known } = await plantSecrets(fixture));
    got.staff = await readAsStaff();
    got.key = await readWithKey();
    got.manager = await doEverythingAsManager();
  }, 4 * LONG);

  /** Documents group thousands, so commas within a number are dropped. */
  function secretsIn(text) {
    const plain = text.replace(/(?<=\d),(?=\d{3}\.)/g, '');
    return [...secrets].filter(([, value]) => plain.includes(value)).map(([what]) => what);
  }

  function leaksIn(readings) {
    const leaks = readings.flatMap(({ source, text }) => {
      const field = STAFF_FIELD.exec(text)?.[0];
      return [...secretsIn(text), ...(field ? [field] : [])].map((what) => `${source}: ${what}`);
    });
    return [...new Set(leaks)];
  }

  async function readAll(caller, wanted, options) {
    const readings = [];
    for (const operation of wanted) {
      readings.push(...(await readEveryWay(portal, caller, operation, { known, ...options })));
    }
    return readings;
  }

  const revealPasswords = (caller) =>
    Promise.all(
      known.routerId.map((routerId) =>
        readReplyTo(portal, caller, revealWifiPassword, { routerId }),
      ),
    );

  async function readAsStaff() {
    const readings = await readAll(ADMIN, operations.filter(isRead), { withOptions: false });
    readings.push(...(await revealPasswords(ADMIN)));
    return readings;
  }

  async function readWithKey() {
    const terms = { name: 'Reader', scopes: ['read'], callsPerMinute: 1200 };
    const key = await portal.admin(createApiKey, { ...terms, clientId: fixture.clientId });
    return readAll(key, forClients.filter(isRead), { withOptions: false });
  }

  async function doEverythingAsManager() {
    const readings = await readAll(MANAGER, forClients.filter(isRead), { withOptions: true });
    readings.push(...(await revealPasswords(MANAGER)));
    // Each operation's row in the permission test gives an input that works, so none is left out.
    for (const operation of forClients) {
      portal.clock.advance(2 * MINUTE);
      const [, input = () => ({})] = rows[operation.id];
      readings.push(await readReplyTo(portal, MANAGER, operation, await input(fixture, 'manager')));
    }
    readings.push(...(await readAll(MANAGER, forClients.filter(isRead), { withOptions: false })));
    return readings;
  }

  it('is checked for values that staff do find, in the same way', () => {
    const readings = got.staff;
    const found = new Set(readings.flatMap(({ text }) => secretsIn(text)));
    expect([...secrets.keys()].filter((what) => !found.has(what))).toEqual([]);
    expect(readings.some(({ text }) => STAFF_FIELD.test(text))).toBe(true);
    const inPdfs = readings.filter(({ id }) => id.endsWith('Pdf')).map(({ text }) => text);
    expect(inPdfs.flatMap(secretsIn)).toContain("The other's invoice");
  });

  it("holds no secret in any reply to the client's key", () => {
    const readings = got.key;
    expect(readings.filter(({ isOk }) => isOk).length).toBeGreaterThan(40);
    expect(leaksIn(readings)).toEqual([]);
  });

  it('holds no secret in any reply or file of any operation', () => {
    const readings = got.manager;
    expect(leaksIn(readings)).toEqual([]);

    const answered = new Set(readings.filter(({ isOk }) => isOk).map(({ id }) => id));
    const unanswered = readings.filter(({ id }) => !answered.has(id));
    expect(unanswered.map(({ source, text }) => `${source}: ${text}`)).toEqual([]);
  });

  it('holds no secret in any event that is sent to its webhook', { timeout: LONG }, async () => {
    await portal.fire('requests');
    await portal.fire('webhooks');
    const events = fixture.receiver.requests
      .filter(({ url }) => url === '/client')
      .map(({ body }) => ({ source: JSON.parse(body).type, text: body }));
    expect(leaksIn(events)).toEqual([]);
    const subjects = new Set(events.map(({ source }) => source.split('.')[0]));
    expect([...subjects]).toEqual(
      expect.arrayContaining(['line', 'outage', 'purchase', 'invoice', 'payment', 'suspension']),
    );
  });

  it('holds no secret in any e-mail or attachment', async () => {
    await portal.fire('requests');
    const letters = mail
      .of(portal.host)
      .messages.filter(({ to }) => !NOT_THEIRS.test(to))
      .map(({ to, subject, text, attachments = [] }) => ({
        source: `${subject}, to ${to}`,
        text: [subject, text, ...attachments.map(textOfFile)].join('\n'),
      }));
    expect(leaksIn(letters)).toEqual([]);
    const kinds = [
      /^Invoice/,
      /^Credit note/,
      /^Reminder/,
      /suspen/i,
      /^Service report/,
      /noc@/,
      /Fault report/,
      /invited/,
    ];
    expect(kinds.filter((kind) => !letters.some(({ source }) => kind.test(source)))).toEqual([]);
  });
});
