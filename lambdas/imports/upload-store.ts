import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { invalidField } from '#shared/api/errors';
import { importRowSchema, type ImportRow } from '#shared/imports/contracts';
import { DAY } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';

const uploads = defineEntity({
  name: 'Rows of a file, waiting for their import to start',
  pk: 'IMPORT_UPLOAD#{uploadId}',
  sk: 'ROWS',
  schema: z.object({ rows: z.array(importRowSchema), uploadedAt: z.number() }),
  expiry: { after: 'A day', at: ({ uploadedAt }) => uploadedAt + DAY },
  bound: '100,000 characters an upload',
});

export async function saveUpload(rows: ImportRow[]): Promise<string> {
  const uploadId = randomUUID();
  await uploads.put({ uploadId, rows, uploadedAt: Date.now() });
  return uploadId;
}

export async function readUploads(uploadIds: string[]): Promise<ImportRow[]> {
  const read = async (uploadId: string) => {
    const upload = await uploads.get({ uploadId });
    if (!upload)
      throw invalidField('uploadIds', `There is no upload ${uploadId}. Send its rows again`);
    return upload.rows;
  };
  return (await pMap(uploadIds, read, { concurrency: 8 })).flat();
}
