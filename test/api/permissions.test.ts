import { basename } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { createApiKey, revokeApiKey } from '#shared/api-keys/contracts';
import { toHttpRequest } from '#shared/api/operation';
import { operations } from '#shared/api/operations';
import { MINUTE } from '#shared/time/durations';
import { tables, useFixture } from '../support/operation-rows';

const OK = 'allowed';

/**
 * What each kind of caller gets. `viewer`, `owner` (an operator) and `manager` are the levels of the
 * owning client. `other` manages another client, and so does `viewer`. `held` is a view-only manager.
 */
// prettier-ignore
const ANSWERS = {
  public:         { nobody: OK,  disabled: OK,  other: OK,  held: OK,  viewer: OK,  owner: OK,  manager: OK,  tech: OK,  admin: OK },
  'signed-in':    { nobody: 401, disabled: 403, other: OK,  held: OK,  viewer: OK,  owner: OK,  manager: OK,  tech: OK,  admin: OK },
  'own-line':     { nobody: 401, disabled: 403, other: 404, held: OK,  viewer: OK,  owner: OK,  manager: OK,  tech: OK,  admin: OK },
  'own-line-act': { nobody: 401, disabled: 403, other: 404, held: 403, viewer: 403, owner: OK,  manager: OK,  tech: OK,  admin: OK },
  'own-team':     { nobody: 401, disabled: 403, other: 404, held: 403, viewer: 403, owner: 403, manager: OK,  tech: OK,  admin: OK },
  'own-buy':      { nobody: 401, disabled: 403, other: 404, held: 403, viewer: 403, owner: 403, manager: OK,  tech: 403, admin: OK },
  'own-billing':  { nobody: 401, disabled: 403, other: 404, held: 403, viewer: 403, owner: 403, manager: OK,  tech: 403, admin: OK },
  managers:       { nobody: 401, disabled: 403, other: OK,  held: 403, viewer: OK,  owner: 403, manager: OK,  tech: OK,  admin: OK },
  staff:          { nobody: 401, disabled: 403, other: 403, held: 403, viewer: 403, owner: 403, manager: 403, tech: OK,  admin: OK },
  finance:        { nobody: 401, disabled: 403, other: 403, held: 403, viewer: 403, owner: 403, manager: 403, tech: 403, admin: OK },
  'field-work':   { nobody: 401, disabled: 403, other: 403, held: 403, viewer: 403, owner: 403, manager: 403, tech: 403, admin: OK },
  admin:          { nobody: 401, disabled: 403, other: 403, held: 403, viewer: 403, owner: 403, manager: 403, tech: 403, admin: OK },
};

/** The callers who hold a grant. Each is answered as `tech`, except on the rows that it opens. */
const GRANTED = {
  bookkeeper: { grant: 'finance', opens: ['finance', 'own-billing'] },
  installer: { grant: 'field_work', opens: ['field-work'] },
};

const EVERY_SCOPE = ['read', 'operate', 'clients', 'service', 'billing', 'webhooks'];
const CLIENT_SCOPES = ['read', 'operate', 'service'];

/** Each kind of API key. It is answered `as` that user is, except where no key is let in. */
const KEYS = {
  adminKey: { as: 'admin', maker: 'admin', scopes: EVERY_SCOPE },
  readKey: { as: 'admin', maker: 'admin', scopes: ['read'] },
  techKey: { as: 'tech', maker: 'tech', scopes: ['read', 'operate', 'clients', 'billing'] },
  clientKey: { as: 'manager', maker: 'admin', scopes: CLIENT_SCOPES, client: 'clientId' },
  managerKey: { as: 'manager', maker: 'manager', scopes: CLIENT_SCOPES, client: 'clientId' },
  otherKey: { as: 'other', maker: 'other', scopes: CLIENT_SCOPES, client: 'otherClientId' },
  revokedKey: { as: 'nobody', maker: 'admin', scopes: EVERY_SCOPE },
};

/** Users, keys, a person's own things, and Starlink's credentials. */
const CLOSED_TO_KEYS = [
  /^\w+ \/(users|api-keys|team-invitations)/,
  /^\w+ \/clients\/\{clientId\}\/(users|assignable-users|offboarding|team|invitations|notice-choices|activity)/,
  /^\w+ \/me(\/session|\/invitations.*)?$/,
  /^(POST|PUT) \/accounts/,
];
const PERSONAL = [
  'listFleetViews',
  'saveFleetView',
  'deleteFleetView',
  'createSocketTicket',
  'getReportMail',
  'setReportMail',
];

/** Reads that are open only to those who may write, with what a key that only reads gets. */
const READS_FOR_WRITERS = {
  getRouterSettings: 403,
  listRouterConfigs: 403,
  listEventWebhooks: 403,
  listWebhookMessages: 403,
  getBatch: 404,
  listBatchItems: 404,
};

/**
 * These need a billed month or a suspension case, which the fixture lacks. Here an
 * allowed caller only reaches their conflict, and the feature's own tests show them working.
 */
const ONLY_CONFLICT = [
  'reissueInvoice',
  'reviewMonth',
  'issueMonth',
  'recordWarning',
  'approveSuspension',
  'liftSuspension',
];

function answerToKey({ as, scopes }, who, { id, method, path }) {
  if (who === 'public' || as === 'nobody') return ANSWERS[who][as];
  const isClosed = CLOSED_TO_KEYS.some((pattern) => pattern.test(`${method} ${path}`));
  if (isClosed || PERSONAL.includes(id)) return 403;
  const onlyReads = scopes.join() === 'read';
  if (onlyReads) return method === 'GET' ? (READS_FOR_WRITERS[id] ?? OK) : 403;
  return ANSWERS[who][as];
}

function answersFor(who, operation) {
  const granted = Object.entries(GRANTED).map(([caller, { opens }]) => [
    caller,
    opens.includes(who) ? OK : ANSWERS[who].tech,
  ]);
  const keys = Object.entries(KEYS).map(([name, key]) => [name, answerToKey(key, who, operation)]);
  return { ...ANSWERS[who], ...Object.fromEntries([...granted, ...keys]) };
}

const fixture = useFixture();
const { portal } = fixture;

let document;
const keys = {};

function send(caller, operation, input) {
  const { path, body } = toHttpRequest(operation, input);
  const sender = caller === 'nobody' ? null : (keys[caller] ?? `${caller}@example.com`);
  return portal.request(sender, operation.method, path.replace('/api/v1', ''), body);
}

/** A client's users share one wait between reboots, and between refreshes. */
async function sendAfterCoolDown(...call) {
  const reply = await send(...call);
  if (reply.status !== 429) return reply;
  portal.clock.advance(5 * MINUTE);
  return send(...call);
}

beforeAll(async () => {
  for (const [name, { maker, scopes, client }] of Object.entries(KEYS)) {
    const terms = { name, scopes, clientId: client && fixture[client], expiresAt: null };
    keys[name] = await portal.as(`${maker}@example.com`)(createApiKey, terms);
  }
  await portal.admin(revokeApiKey, { keyId: keys.revokedKey.keyId });
  document = (await portal.request(null, 'GET', '/openapi.json')).body;
});

it('has a row for every operation, and for nothing else', () => {
  const written = Object.values(tables).flatMap((rows) => Object.keys(rows));
  expect(written.sort()).toEqual(operations.map((operation) => operation.id).sort());
});

const byFeature = Object.entries(tables).map(([file, rows]) => [basename(file, '.ts'), rows]);

describe.each(byFeature)('%s', (_feature, rows) => {
  it.each(Object.keys(rows))('%s answers each caller as its row says', async (id) => {
    const [who, input = () => ({})] = rows[id];
    const operation = operations.find((each) => each.id === id);
    const expected = answersFor(who, operation);
    const callers = Object.keys(expected);
    const allowed = callers.filter((caller) => expected[caller] === OK);
    // A fresh minute, so that no limit on calls plays a part.
    portal.clock.advance(2 * MINUTE);

    // The refused get the very input that then works, so a 404 cannot come from a mistake in it.
    const firstInput = await input(fixture, allowed[0]);
    const refused = callers.filter((caller) => !allowed.includes(caller));
    const replies = await Promise.all(refused.map((each) => send(each, operation, firstInput)));
    const answers = Object.fromEntries(refused.map((each, at) => [each, replies[at].status]));
    const statuses = [];
    for (const caller of allowed) {
      const given = caller === allowed[0] ? firstInput : await input(fixture, caller);
      const { status } = await sendAfterCoolDown(caller, operation, given);
      statuses.push(status);
      // What one caller has done can be a conflict for the next, who has still been let in.
      answers[caller] = status < 300 || status === 409 ? OK : status;
    }
    // Some handlers hide from a viewer what their level does not reach.
    if (answers.viewer === 404 && answers.other === 404) answers.viewer = 403;
    expect(answers).toEqual(expected);
    expect(
      statuses.some((status) => status < 300),
      'an allowed call works',
    ).toBe(!ONLY_CONFLICT.includes(id));

    const roles = Object.entries({ manager: 'client', tech: 'tech_admin', admin: 'admin' });
    const described = document.paths[operation.path][operation.method.toLowerCase()];
    const opening = Object.values(GRANTED).filter(({ opens }) => opens.includes(who));
    expect(described['x-grants']).toEqual(opening.map(({ grant }) => grant));
    expect(described['x-scopes'].length > 0).toBe(who !== 'public' && expected.adminKey === OK);
    expect(described['x-scopes'].includes('read')).toBe(
      who !== 'public' && expected.readKey !== 403,
    );
    expect(described['x-roles']).toEqual(
      roles.filter(([caller]) => ANSWERS[who][caller] === OK).map(([, role]) => role),
    );
  });
});
