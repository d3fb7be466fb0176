// Retakes the pictures in the docs from a new demo: all of them, or those named as arguments.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../infra/build/paths';
import { withDemo } from '../support/demo-process';
import { launchChromium } from '../support/launch-chromium';
import { SHOTS } from './shots';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

const names = process.argv.slice(2);
const unknown = names.filter((name) => !(name in SHOTS));
if (unknown.length > 0) throw new Error(`No picture is named ${unknown.join(' or ')}`);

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
  // The map and the charts are still drawing when their data has arrived.
  await page.waitForTimeout(2000);
  await page.screenshot({ path: join(PROJECT_ROOT, 'docs/images', `${name}.png`) });
  console.log(`docs/images/${name}.png`);
}

const dataDir = mkdtempSync(join(tmpdir(), 'starlink-screenshots-'));
const browser = await launchChromium();
try {
  await withDemo(dataDir, async (origin) => {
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
