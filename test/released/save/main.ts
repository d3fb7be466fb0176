// Saves what this checkout promises and stores, into test/released/VERSION. See docs/releases.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { SECOND, toIso } from '#shared/time/durations';
import { buildForLocalHost } from '../../../infra/build/local-build';
import { DEMO_PASSWORD } from '../../../infra/demo/demo';
import { cognito } from '../../../infra/local/cognito/service';
import { AwsError } from '../../../infra/local/service';
import manifest from '../../../package.json' with { type: 'json' };
import { ADMIN, TestPortal } from '../../support/portal';
import { releaseFile, UpgradedPortal } from '../../support/released';
import { ask } from '../ask';
import { currentFlags, currentSchemas, currentViewOnly } from '../current-interface';
import { commonPart } from '../interface-breaks';
import { checkItemKinds } from '../item-kinds';
import { runBusiness } from './business';
import { questionsFor } from './questions';
import { leaveUnfinished } from './unfinished';

const { version } = manifest;
/** Keys, which a start makes anew, and logs. */
const LEFT_OUT = [
  'cognito-key.json',
  'host-key.json',
  'request-sender.json',
  'functions.log',
  'LOG*',
];

/** A line for each entry, which keeps a large file short and a search of it useful. */
function save(name, value) {
  const lines = Object.entries(value).map((entry) => entry.map((x) => JSON.stringify(x)).join(':'));
  writeFileSync(releaseFile(version, name), `{\n${lines.join(',\n')}\n}\n`);
}

async function saveData() {
  const portal = new TestPortal();
  const webhook = await runBusiness(portal);
  const left = { finalisedMonth: '2026-02', webhook, ...(await leaveUnfinished(portal)) };
  const questions = await questionsFor(portal, left);
  save('openapi.json', (await portal.request(null, 'GET', '/openapi.json')).body);
  assert.deepEqual(checkItemKinds(version, await portal.storedItems()), {
    missing: [],
    unlisted: [],
  });
  save('left.json', { savedAt: toIso(portal.clock.now()), ...left });

  const { users } = cognito.of(portal.host);
  users.setPassword(users.require(ADMIN), DEMO_PASSWORD);
  // As after a crash, nothing gets to tidy up.
  portal.host.interceptors.add(() => Promise.reject(new AwsError('ValidationException', 'Down')));
  await portal.host.stop();
  portal.simulator.stop();
  const excluded = LEFT_OUT.map((name) => `--exclude=${name}`);
  const archive = releaseFile(version, 'data.tar.gz');
  execFileSync('tar', ['-czf', archive, ...excluded, '-C', portal.dataDir, '.']);
  rmSync(portal.dataDir, { recursive: true });
  return questions;
}

async function answersAfter(ms, questions) {
  const portal = await new UpgradedPortal(version).start();
  const answers = await ask(portal, questions, Date.parse(portal.left.savedAt) + ms);
  await portal.stop();
  return answers;
}

await buildForLocalHost();
save('schemas.json', currentSchemas());
save('view-only.json', currentViewOnly());
save('flags.json', currentFlags());
const questions = await saveData();
// A slow machine answers seconds later, so what changes within seconds is not held to.
const answers = [await answersAfter(0, questions), await answersAfter(20 * SECOND, questions)];
const failed = questions.filter((question) => answers[0][question].status !== 200);
assert.deepEqual(failed, []);
save('answers.json', commonPart(...answers));
