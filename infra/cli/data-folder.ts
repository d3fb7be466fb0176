import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { SavedFile } from '../local/saved-file';
import { errorCode, UsageError } from './usage-error';

type Mode = 'demo' | 'starlink';

const MARKER = 'portal.json';
const markerSchema = z.object({ mode: z.enum(['demo', 'starlink']) });

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that its parent has not collected yet still answers.
    const stat = `/proc/${pid}/stat`;
    return !existsSync(stat) || !/\) Z /.test(readFileSync(stat, 'utf8'));
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function claim(dataDir: string, mode: Mode): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const marker = new SavedFile(join(dataDir, MARKER), markerSchema, () => {
    if (readdirSync(dataDir).length === 0) return { mode };
    throw new UsageError(`${dataDir} holds other files. Choose an empty folder with --data.`);
  });
  if (marker.value.mode !== mode) {
    const held = marker.value.mode === 'demo' ? 'the demo' : 'data from --starlink';
    throw new UsageError(`${dataDir} holds ${held}. Choose another folder with --data.`);
  }

  const lockFile = join(dataDir, 'pid');
  const holder = existsSync(lockFile) ? Number(readFileSync(lockFile, 'utf8')) : 0;
  if (holder && holder !== process.pid && isRunning(holder)) {
    throw new UsageError(`${dataDir} is in use by another portal (process ${holder}).`);
  }
  writeFileSync(lockFile, String(process.pid));
  return () => rmSync(lockFile, { force: true });
}

/** Binds a folder to one mode and to this process. Returns a function that lets it go. */
export function claimDataFolder(dataDir: string, mode: Mode): () => void {
  try {
    return claim(dataDir, mode);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`Cannot use ${dataDir} as the data folder: ${messageOf(error)}`);
  }
}
