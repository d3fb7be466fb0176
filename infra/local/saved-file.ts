import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type * as z from 'zod';

/** A small JSON document on disk. A save is whole or absent, even under `kill -9`. */
export class SavedFile<Value> {
  value: Value;

  constructor(
    private readonly path: string,
    schema: z.ZodType<Value>,
    initial: () => Value,
  ) {
    const isNew = !existsSync(path);
    this.value = isNew ? initial() : schema.parse(JSON.parse(readFileSync(path, 'utf8')));
    if (isNew) this.save();
  }

  save(): void {
    writeFileSync(`${this.path}.next`, JSON.stringify(this.value), { mode: 0o600 });
    renameSync(`${this.path}.next`, this.path);
  }
}
