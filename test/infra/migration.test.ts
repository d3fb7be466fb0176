import { describe, expect, it } from 'vitest';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { LOCAL_TEMPLATE } from '../../infra/build/paths';
import { MAIN_TABLE_ID } from '../../infra/cli/deployed-format';
import { readTemplate } from '../support/template';

const { resources, ofType } = readTemplate(LOCAL_TEMPLATE);
const [migration] = ofType('Custom::PortalMigration');

describe('the migration in the stack', () => {
  it('runs before any other function of the portal is updated', () => {
    const own = ofType('AWS::Lambda::Function').filter(
      (each) => each.Environment?.Variables.POWERTOOLS_SERVICE_NAME,
    );
    const ungated = own.filter(({ DependsOn = [] }) => !DependsOn.includes(migration.id));
    expect(own.length).toBeGreaterThan(10);
    expect(ungated.map(({ id }) => id)).toEqual([expect.stringMatching(/^Migrationmigrate/)]);
  });

  it("is told its release's format, which a rollback takes back", () => {
    expect(migration.Format).toBe(String(STORED_FORMAT));
  });

  it("leaves alone release 0.1.0's resource, which a rollback would make throw", () => {
    expect(Object.keys(resources).filter((id) => id.startsWith('SetupRun'))).toEqual([]);
  });

  it('records the format in the table that `deploy` asks', () => {
    expect(resources[MAIN_TABLE_ID].Type).toBe('AWS::DynamoDB::Table');
  });
});
