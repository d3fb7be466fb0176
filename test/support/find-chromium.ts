import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

// The headless shell comes first, as it opens a page in a fraction of the time.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

function installed() {
  const onPath = NAMES.flatMap((name) =>
    process.env.PATH.split(delimiter).map((dir) => join(dir, name)),
  );
  return [process.env.CHROMIUM_PATH, ...onPath, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

function install() {
  const run = (command) =>
    spawnSync(command, { shell: true, stdio: ['ignore', 'ignore', 'inherit'] });
  console.log('Installing Chromium for the browser tests…');
  if (process.getuid?.() === 0) {
    run(
      'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium-headless-shell',
    );
  }
  if (!installed()) run('npx playwright install chromium');
  return installed();
}

export function setup(project) {
  const path = installed() ?? install();
  if (!path) {
    const problem =
      'No Chromium was found or could be installed. Put one on PATH or set CHROMIUM_PATH.';
    if (process.env.CI) throw new Error(problem);
    console.warn(`\n${'!'.repeat(80)}\nBROWSER TESTS ARE SKIPPED. ${problem}\n${'!'.repeat(80)}\n`);
  }
  project.provide('chromiumPath', path ?? '');
}
