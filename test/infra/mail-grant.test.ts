import { expect, it } from 'vitest';
import { LOCAL_TEMPLATE } from '../../infra/build/paths';
import { readTemplate } from '../support/template';

const { ofType } = readTemplate(LOCAL_TEMPLATE);

it('lets functions mail any recipient, from the one sender only', () => {
  const grants = ofType('AWS::IAM::Policy')
    .flatMap((policy) => policy.PolicyDocument.Statement)
    .filter((statement) => [statement.Action].flat().includes('ses:SendEmail'));
  expect(grants).not.toEqual([]);
  for (const { Resource, Condition } of grants) {
    expect(JSON.stringify(Resource)).toContain(':identity/*');
    expect(Condition).toEqual({ StringEquals: { 'ses:FromAddress': 'portal@example.com' } });
  }
});
