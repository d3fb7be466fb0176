import { useMutation } from '@tanstack/react-query';
import { strToU8, zipSync } from 'fflate';
import { useRef } from 'react';
import { toast } from 'sonner';
import {
  makeAccountingExport,
  type ExportFile,
  type System,
} from '#shared/accounting-export/contracts';
import { callApi } from '../../lib/api';
import { refreshTopics } from '../../lib/queries';
import { saveFile } from '../../lib/save-file';

export function saveExport({ fileName, csv }: ExportFile): void {
  saveFile(fileName, new Blob([csv], { type: 'text/csv' }));
}

/** Browsers block a burst of downloads, so several files come as one archive. */
function saveAll(files: ExportFile[]): void {
  const [first] = files;
  if (!first) return;
  const count = files.reduce((sum, file) => sum + file.count, 0);
  toast.success(`${count} exported, in ${files.length} ${files.length === 1 ? 'file' : 'files'}`);
  if (files.length === 1) return saveExport(first);
  const zip = zipSync(Object.fromEntries(files.map((file) => [file.fileName, strToU8(file.csv)])));
  saveFile(first.fileName.replace(/-[a-z-]+\.csv$/, '.zip'), new Blob([zip]));
}

/** Makes files until nothing is left. Those made before a failure are saved all the same. */
export function useExport(system: System) {
  // After a lost reply, the same id brings the file whose documents were marked.
  const requestId = useRef(crypto.randomUUID());
  return useMutation({
    networkMode: 'always',
    mutationFn: async () => {
      const files: ExportFile[] = [];
      try {
        for (let isDone = false; !isDone;) {
          const made = await callApi(makeAccountingExport, {
            system,
            requestId: requestId.current,
          });
          requestId.current = crypto.randomUUID();
          files.push(made);
          isDone = made.waiting === 0;
        }
      } finally {
        saveAll(files);
      }
    },
    onSettled: () => refreshTopics(makeAccountingExport.topics),
  });
}
