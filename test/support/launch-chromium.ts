import { chromium } from '@playwright/test';
import { setup as findChromium } from './find-chromium';

/** For the scripts that run outside the test runner. */
export function launchChromium() {
  let executablePath;
  findChromium({ provide: (_name, path) => (executablePath = path) });
  if (!executablePath) throw new Error('This command needs Chromium');
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync'];
  // Playwright would take the signal, and the script would carry on without its browser.
  return chromium.launch({ executablePath, args, handleSIGTERM: false });
}
