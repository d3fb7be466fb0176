import { basename } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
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

function answersFor(who) {
  const granted = Object.entries(GRANTED).map(([caller, { opens }]) => [
    caller,
    opens.includes(who) ? OK : ANSWERS[who].tech,
  ]);
  return { ...ANSWERS[who], ...Object.fromEntries(granted) };
}

const fixture = useFixture();
const { portal } = fixture;

let document;
beforeAll(async () => {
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
    const answers = {};
    // A fresh minute, so that the Starlink request budget plays no part.
    portal.clock.advance(2 * MINUTE);
    for (const caller of Object.keys(answersFor(who))) {
      const { path, body } = toHttpRequest(operation, await input(fixture, caller));
      const email = caller === 'nobody' ? null : `${caller}@example.com`;
      const reply = await portal.request(
        email,
        operation.method,
        path.replace('/api/v1', ''),
        body,
      );
      // A conflict or Starlink's refusal comes after the caller has been let in.
      answers[caller] = reply.status < 300 || [409, 422].includes(reply.status) ? OK : reply.status;
    }
    // Some handlers hide from a viewer what their level does not reach.
    if (answers.viewer === 404 && answers.other === 404) answers.viewer = 403;
    expect(answers).toEqual(answersFor(who));

    const roles = Object.entries({ manager: 'client', tech: 'tech_admin', admin: 'admin' });
    const described = document.paths[operation.path][operation.method.toLowerCase()];
    const opening = Object.values(GRANTED).filter(({ opens }) => opens.includes(who));
    expect(described['x-grants']).toEqual(opening.map(({ grant }) => grant));
    expect(described['x-roles']).toEqual(
      roles.filter(([caller]) => ANSWERS[who][caller] === OK).map(([, role]) => role),
    );
  });
});
