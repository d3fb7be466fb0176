import type { Body, DescribedOperation } from './document';
import { Disclosure, Fields } from './fields';

function BodySection({ title, body }: { title: string; body: Body }) {
  return Object.entries(body.content).map(([mediaType, { schema }]) => (
    <div key={mediaType}>
      <h3 className="mb-1 font-medium">{title}</h3>
      {schema ? <Fields schema={schema} /> : <p className="text-muted">A file: {mediaType}</p>}
    </div>
  ));
}

function Parameters({ operation, place }: { operation: DescribedOperation; place: string }) {
  const own = operation.parameters.filter((parameter) => parameter.in === place);
  if (own.length === 0) return null;
  const properties = Object.fromEntries(own.map(({ name, schema }) => [name, schema]));
  const required = own.filter((each) => each.required).map(({ name }) => name);
  return (
    <div>
      <h3 className="mb-1 font-medium">In the {place}</h3>
      <Fields schema={{ properties, required }} />
    </div>
  );
}

function accessOf(operation: DescribedOperation): string {
  if (operation.security.length === 0) return 'Needs no token.';
  const lists = {
    Roles: operation['x-roles'],
    Grants: operation['x-grants'],
    'Key scopes': operation['x-scopes'] ?? [],
  };
  return Object.entries(lists)
    .filter(([, names]) => names.length > 0)
    .map(([label, names]) => `${label}: ${names.join(', ')}.`)
    .join(' ');
}

export function OperationEntry({ operation }: { operation: DescribedOperation }) {
  const { method, path, summary, requestBody, responses } = operation;
  const replies = Object.entries(responses).filter(([status]) => status !== 'default');
  return (
    <Disclosure
      summary={
        <>
          <code className="mr-2 font-mono text-xs font-semibold">
            {method} {path}
          </code>{' '}
          <span className="text-muted">{summary.replaceAll('`', '')}</span>
        </>
      }
    >
      <p>{accessOf(operation)}</p>
      <Parameters operation={operation} place="path" />
      <Parameters operation={operation} place="query" />
      {requestBody && <BodySection title="JSON body" body={requestBody} />}
      {replies.map(([status, body]) => (
        <BodySection key={status} title={`Reply (${status})`} body={body} />
      ))}
    </Disclosure>
  );
}
