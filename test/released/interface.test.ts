import { describe, expect, it } from 'vitest';
import { openApiDocument } from '#shared/api/openapi';
import { operations } from '#shared/api/operations';
import { readRelease, savedReleases } from '../support/released';
import { currentFlags, currentSchemas, currentViewOnly } from './current-interface';
import { apiBreaks, flagBreaks } from './interface-breaks';
import { schemaBreaks } from './schema-breaks';

describe.each(savedReleases())('release %s', (version) => {
  it('keeps every operation', () => {
    const current = openApiDocument(operations);
    expect(apiBreaks(readRelease(version, 'openapi.json'), current)).toEqual([]);
  });

  it.each(Object.entries(readRelease(version, 'schemas.json')))(
    'keeps its %s schema',
    (name, { io, schema }) => {
      expect(schemaBreaks(schema, currentSchemas()[name].schema, io, name)).toEqual([]);
    },
  );

  it('keeps what a view-only user may call', () => {
    const saved = readRelease(version, 'view-only.json').operations;
    expect(currentViewOnly().operations).toEqual(expect.arrayContaining(saved));
  });

  it('keeps every flag', () => {
    expect(flagBreaks(readRelease(version, 'flags.json'), currentFlags())).toEqual([]);
  });
});
