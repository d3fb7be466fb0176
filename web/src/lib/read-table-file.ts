import { checkFileSize, UnreadableFile } from '#shared/files/limits';
import type { Table } from '#shared/files/table';
import { MINUTE } from '#shared/time/durations';

type Reply = { table: Table } | { error: string };

/** `readTable` in a worker, so that the page stays usable whatever the file holds. */
export async function readTableFile(file: File, known: string[]): Promise<Table> {
  checkFileSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const worker = new Worker(new URL('./read-table-worker.ts', import.meta.url), { type: 'module' });
  let timer: number | undefined;
  const reply = await new Promise<Reply>((resolve) => {
    const tooSlow = 'The file could not be read within a minute. Split it, or save it as CSV.';
    timer = window.setTimeout(() => resolve({ error: tooSlow }), MINUTE);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
    worker.onerror = () =>
      resolve({ error: 'The file reader did not load. Check the connection and reload the page.' });
    worker.postMessage({ bytes, known }, [bytes.buffer]);
  });
  clearTimeout(timer);
  worker.terminate();
  if ('error' in reply) throw new UnreadableFile(reply.error);
  return reply.table;
}
