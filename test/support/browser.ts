import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium, expect as baseExpect } from '@playwright/test';
import { afterAll, afterEach, beforeAll, beforeEach, inject } from 'vitest';
import { CLIENT_ID, cognito } from '../../infra/local/cognito/service';
import { PASSWORD } from './portal';

const WAIT_MS = 45_000;

const require = createRequire(import.meta.url);
// The Playwright wrapper would load axe three times for each check, and open a page to do so.
const wrapperPath = require.resolve('@axe-core/playwright');
const AXE_PATH = createRequire(wrapperPath).resolve('axe-core/axe.min.js');

export const expect = baseExpect.configure({ timeout: WAIT_MS });

const OFFLINE_FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

// With no GPU, frames are cheaper drawn directly than through an emulated one.
const FLAGS = [...OFFLINE_FLAGS, '--disable-gpu-compositing'];

/** The browser logs these itself, for a refused request and for software rendering. */
const BROWSER_NOISE = /Failed to load resource|GL Driver|WebGL|WebSocket connection/;

export async function signIn(page, origin, email, password = PASSWORD) {
  await page.goto(`${origin}/auth`);
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  await page.waitForURL(`${origin}/`);
}

/** What Amplify keeps in the browser after a sign-in. */
async function storedSession(portal, email) {
  const { users, tokens } = cognito.of(portal.host);
  const user = users.require(email);
  const { AuthenticationResult: issued } = await tokens.startSession(user);
  const localStorage = Object.entries({
    LastAuthUser: user.sub,
    [`${user.sub}.accessToken`]: issued.AccessToken,
    [`${user.sub}.idToken`]: issued.IdToken,
    [`${user.sub}.refreshToken`]: issued.RefreshToken,
    [`${user.sub}.clockDrift`]: String(Math.round(portal.clock.now() - Date.now())),
  }).map(([key, value]) => ({ name: `CognitoIdentityServiceProvider.${CLIENT_ID}.${key}`, value }));
  return { cookies: [], origins: [{ origin: portal.origin, localStorage }] };
}

/** Runs in each page. A turning spinner costs sixty frames a second, all drawn in software. */
function stopSpinners() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('.animate-spin { animation: none }');
  document.adoptedStyleSheets.push(sheet);
}

/** Chromium for the enclosing file. A script or console error on any page fails the test. */
export function useBrowser(portal) {
  const executablePath = inject('chromiumPath');
  let browser;
  let errors = [];

  beforeAll(async () => {
    if (executablePath) browser = await chromium.launch({ executablePath, args: FLAGS });
  });
  beforeEach((test) => {
    if (!browser) test.skip('No Chromium');
    errors = [];
  });
  afterEach(async () => {
    for (const context of browser?.contexts() ?? []) await context.close();
    expect(errors).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** A page in a new profile. `options` are Playwright's context options. */
  async function newPage(options = {}) {
    const viewport = { width: 1360, height: 900 };
    const context = await browser.newContext({
      viewport,
      colorScheme: 'dark',
      baseURL: portal.origin,
      ...options,
    });
    context.setDefaultTimeout(WAIT_MS);
    await context.addInitScript(stopSpinners);
    context.on('weberror', (error) => errors.push(error.error().stack));
    context.on('console', (message) => {
      if (message.type() === 'error' && !BROWSER_NOISE.test(message.text()))
        errors.push(message.text());
    });
    return context.newPage();
  }

  /** Opens `path` as a user who signed in earlier. `signIn` goes through the form. */
  async function openAs(email, path = '/', options = {}) {
    const page = await newPage({ storageState: await storedSession(portal, email), ...options });
    await page.goto(path);
    return page;
  }
  return { newPage, openAs };
}

/**
 * Holds the next request that matches. Await this before causing that request, or it may pass first.
 * The result resolves to its route, once it has been made.
 */
export async function holdNext(page, pattern) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route(pattern, hold, { times: 1 });
  return () => held;
}

async function accessibilityViolations(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(readFileSync(AXE_PATH, 'utf8'));
  return page.evaluate(async () => {
    const { violations } = await window.axe.run(
      { exclude: ['[data-sonner-toaster]'] },
      { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations'] },
    );
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  });
}

/**
 * Checks the page against WCAG AA and for sideways scrolling. With SCREENSHOTS set to a folder, it
 * also saves the page there in both themes, at desktop and phone width.
 */
export async function checkPage(page, name) {
  const violations = await accessibilityViolations(page);
  const size = page.viewportSize();
  const folder = process.env.SCREENSHOTS;
  if (folder) mkdirSync(folder, { recursive: true });
  for (const width of [size.width, 375]) {
    await page.setViewportSize({ ...size, width });
    for (const colorScheme of folder ? ['light', 'dark'] : []) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(1200);
      await page.screenshot({
        path: join(folder, `${name}-${width}-${colorScheme}.png`),
        fullPage: true,
      });
    }
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
      .toBeLessThanOrEqual(width);
  }
  await page.setViewportSize(size);
  expect(violations).toEqual([]);
}
