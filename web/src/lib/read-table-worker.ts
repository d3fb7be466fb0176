import { messageOf } from '#shared/api/errors';
import { readTable } from '#shared/files/read-table';

addEventListener('message', ({ data }: MessageEvent<{ bytes: Uint8Array; known: string[] }>) => {
  readTable(data.bytes, data.known).then(
    (table) => postMessage({ table }),
    (error: unknown) => postMessage({ error: messageOf(error) }),
  );
});
