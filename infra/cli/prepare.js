// npm runs this before it packs the project or installs it from git, and after `npm install` in it.
import { existsSync } from 'node:fs';
import { installDependencies, loadTypeScript, markInstalled, root } from './install.js';

const { npm_command: command, INIT_CWD: startedIn } = process.env;
const isOwnInstall = ['ci', 'install'].includes(command) && `${startedIn}/`.startsWith(root);

if (!isOwnInstall) {
  installDependencies();
  await loadTypeScript();
  const { buildForLocalHost } = await import('../build/local-build.ts');
  await buildForLocalHost();
} else if (existsSync(`${root}node_modules/vitest`) && existsSync(`${root}package-lock.json`)) {
  markInstalled();
}
