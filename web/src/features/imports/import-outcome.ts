import { counted } from '../../lib/format';
import type { ImportRun } from './run-import';

const SAFE_TO_REPEAT = 'Importing the same file again is safe.';

/** The headline of a run. It is green only if every row went through. */
export function outcomeOf({ rows, stopReason }: ImportRun, dryRun: boolean) {
  if (stopReason !== null) {
    const title = dryRun ? 'The check was cut off' : 'The import stopped before its end';
    const text = `${stopReason.replace(/\.?$/, '.')} ${dryRun ? 'Nothing has been changed.' : SAFE_TO_REPEAT}`;
    return { tone: 'bad', title, text } as const;
  }
  if (dryRun) {
    const title = 'Dry run: nothing has been changed yet';
    return { tone: 'info', title, text: 'Rows with a problem are skipped.' } as const;
  }
  const failed = rows.filter((row) => row.error).length;
  if (failed === 0) return { tone: 'good', title: 'Import finished', text: '' } as const;
  const title = `Import finished, with a problem in ${counted(failed, 'row')}`;
  return { tone: 'warn', title, text: SAFE_TO_REPEAT } as const;
}
