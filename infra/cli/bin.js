#!/usr/bin/env node
import { installDependencies, loadTypeScript } from './install.js';

installDependencies();
await loadTypeScript();
await import('./main.ts');
