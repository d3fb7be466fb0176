import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runCommand, scriptSession } from '../support/command';
import { scratchFolder } from '../support/portal';

const modules = join(process.env.INSTALLED_IN, 'node_modules');
const bin = join(modules, '.bin/starlink-portal');

function filesOfPackage() {
  const root = join(modules, 'starlink-portal');
  return readdirSync(root, { recursive: true }).map((name) => [
    name,
    statSync(join(root, name)).mtimeMs,
  ]);
}

describe('the installed package', () => {
  it('runs the demo from any folder, and writes nothing into its own', async () => {
    const cwd = scratchFolder();
    onTestFinished(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));
    writeFileSync(join(cwd, 'tsconfig.json'), '{ "extends": "./not-ours.json" }');
    const before = filesOfPackage();

    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect((await runCommand(['--version'], { bin, cwd })).output).toBe(`${version}\n`);
    const run = await runCommand(['start', '--port', '0', '--lines', '24'], { bin, cwd });
    expect(run.origin, run.output).toBeDefined();
    const admin = await scriptSession(run.origin, 'admin@example.com', 'starlink-demo');
    expect((await admin('/lines')).total).toBeGreaterThanOrEqual(24);

    const page = await (await fetch(`${run.origin}/clients`)).text();
    const styles = await fetch(run.origin + /\/assets\/[^"]+\.css/.exec(page)[0]);
    expect(await styles.text()).toContain('.bg-surface');
    expect((await fetch(`${run.origin}/maps/countries.json`)).status).toBe(200);
    expect(filesOfPackage()).toEqual(before);
  });
});
