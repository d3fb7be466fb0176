import { invalidField } from '#shared/api/errors';
import { importClientsCommand } from '#shared/batches/commands';
import { changesAnything, importClients, importRowSchema } from '#shared/imports/contracts';
import { defineBatchKind } from '../batches/batch-kind';
import { rowImporter } from './import-row';
import { readUploads } from './upload-store';

const LABEL_LENGTH = 200;

export const importBatch = defineBatchKind({
  command: importClientsCommand,
  item: importRowSchema,
  permission: 'clients:manage',
  topics: importClients.topics,
  labelOf: ({ name, serviceLineNumber }) =>
    `${name} ${serviceLineNumber}`.trim().slice(0, LABEL_LENGTH),

  async plan(_command, { uploadIds }) {
    if (uploadIds.length === 0) throw invalidField('uploadIds', 'Upload the rows first');
    return { title: 'Import clients', items: await readUploads(uploadIds) };
  },

  async prepare(_command, principal) {
    const importRow = await rowImporter(principal, { dryRun: false });
    return async (row, { isRepeat }) => {
      const { error, ...detail } = await importRow(row);
      const { clientId } = detail;
      if (error) return { status: 'failed', message: error, detail };
      return {
        status: changesAnything(detail) || isRepeat ? 'succeeded' : 'skipped',
        clientId,
        detail,
      };
    };
  },
});
