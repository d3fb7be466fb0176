// Retakes the pictures in the docs from a new demo: all of them, or those named as arguments.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROJECT_ROOT } from '../../infra/build/paths';
import { withDemo } from '../support/demo-process';
import { launchChromium } from '../support/launch-chromium';
import { SHOTS } from './shots';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

const names = process.argv.slice(2);
const unknown = names.filter((name) => !(name in SHOTS));
if (unknown.length > 0) throw new Error(`No picture is named ${unknown.join(' or ')}`);

/** The demo says that it is ready before it has its invoices, incident and history. */
async function waitForDemoData(dataDir) {
  const deadline = Date.now() + 600_000;
  while (!readFileSync(join(dataDir, 'demo.json'), 'utf8').includes('"second-account"')) {
    if (Date.now() > deadline) throw new Error('The demo did not reach its last step');
    await sleep(1000);
  }
}

/** Maps and charts are still drawing when their data has arrived. */
async function settledPicture(page) {
  let picture = Buffer.alloc(0);
  for (let tried = 0; tried < 8; tried++) {
    await page.waitForTimeout(4000);
    const before = picture;
    picture = await page.screenshot();
    if (picture.equals(before)) break;
  }
  return picture;
}

async function signIn(browser, baseURL, email) {
  const page = await browser.newPage({ baseURL, colorScheme: 'light' });
  await page.goto('/auth');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill('starlink-demo');
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  await page.waitForURL('/');
  return page;
}

async function take(page, name, { path, onPhone, prepare }) {
  await page.setViewportSize(onPhone ? PHONE : DESKTOP);
  await page.goto(path);
  await page.getByRole('heading', { level: 1 }).waitFor();
  await prepare?.(page);
  await page.waitForLoadState('networkidle');
  writeFileSync(join(PROJECT_ROOT, 'docs/images', `${name}.png`), await settledPicture(page));
  console.log(`docs/images/${name}.png`);
}

const dataDir = mkdtempSync(join(tmpdir(), 'starlink-screenshots-'));
const browser = await launchChromium();
try {
  await withDemo(dataDir, async (origin) => {
    await waitForDemoData(dataDir);
    const pages = {};
    for (const name of names.length > 0 ? names : Object.keys(SHOTS)) {
      const { user } = SHOTS[name];
      pages[user] ??= await signIn(browser, origin, `${user}@example.com`);
      await take(pages[user], name, SHOTS[name]);
    }
  });
} finally {
  await browser.close();
  rmSync(dataDir, { recursive: true, force: true });
}
