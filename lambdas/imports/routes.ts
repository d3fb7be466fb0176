import { pageOf } from '#shared/api/lists';
import { exportClients, importClients, uploadImportRows } from '#shared/imports/contracts';
import { loadFleet } from '../lines/read-model';
import { foldPendingChanges } from '../lines/read-model-store';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { exportRows } from './export-rows';
import { rowImporter } from './import-row';
import { saveUpload } from './upload-store';

export const importRoutes = [
  route(importClients, async ({ rows, dryRun }, caller) => {
    const importRow = await rowImporter(caller, { dryRun });
    const results = [];
    for (const row of rows) results.push(await importRow(row));
    const clientIds = results.flatMap((result) => result.clientId ?? []);
    if (clientIds.length > 0) {
      await foldPendingChanges();
      await announce(['clients', 'lines', 'history'], { clientIds });
    }
    return { results };
  }),

  route(exportClients, async (input) => pageOf(exportRows(await loadFleet(), input.search), input)),

  route(uploadImportRows, async ({ rows }) => ({ uploadId: await saveUpload(rows) })),
];
