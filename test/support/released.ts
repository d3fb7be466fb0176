import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { scratchFolder, TestPortal } from './portal';

const ROOT = fileURLToPath(new URL('../released', import.meta.url));

/** The versions that have a folder in test/released. */
export const savedReleases = () => readdirSync(ROOT).filter((name) => /^\d/.test(name));
export const releaseFile = (version, name) => join(ROOT, version, name);
export const readRelease = (version, name) =>
  JSON.parse(readFileSync(releaseFile(version, name), 'utf8'));

/** A new copy of the data folder that a release wrote. */
export function unpackData(version) {
  const dataDir = scratchFolder();
  execFileSync('tar', ['-xzf', releaseFile(version, 'data.tar.gz'), '-C', dataDir]);
  return dataDir;
}

/**
 * Today's code on a release's data and simulator state, at the moment that they were saved.
 * `portal.left` names what the release left there: see test/released/VERSION/left.json.
 */
export class UpgradedPortal extends TestPortal {
  constructor(readonly version = '0.1.0') {
    super();
    this.left = readRelease(version, 'left.json');
  }

  start({ environment = {} } = {}) {
    return this.open(unpackData(this.version), { now: this.left.savedAt, environment });
  }
}

/** One upgraded portal for the enclosing file or `describe`. */
export function useUpgradedPortal(version = '0.1.0', options = {}) {
  const portal = new UpgradedPortal(version);
  beforeAll(() => portal.start(options));
  afterAll(() => portal.stop());
  return portal;
}
