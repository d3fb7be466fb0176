import { useState, type ReactNode } from 'react';
import { notesOn, objectsIn, typeOf, type JsonSchema } from './document';

/** Its content is drawn only once opened, as the whole reference has thousands of fields. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary className="cursor-pointer py-1.5 wrap-anywhere">{summary}</summary>
      {isOpen && <div className="grid grid-cols-1 gap-3 pb-2 pl-3">{children}</div>}
    </details>
  );
}

function FieldList({ schema: { properties = {}, required = [] } }: { schema: JsonSchema }) {
  const fields = Object.entries(properties);
  if (fields.length === 0) return <p className="text-muted">No fields.</p>;
  return (
    <ul className="grid grid-cols-1 gap-1.5 border-l pl-3">
      {fields.map(([name, field]) => (
        <li key={name} className="wrap-anywhere">
          <code className="font-mono text-xs font-semibold">{name}</code>{' '}
          <span className="text-xs text-muted">
            {typeOf(field)}
            {!required.includes(name) && ', optional'}
          </span>
          <p className="text-muted">{notesOn(field)}</p>
          {objectsIn(field).length > 0 && (
            <Disclosure summary={`Fields of ${name}`}>
              <Fields schema={field} />
            </Disclosure>
          )}
        </li>
      ))}
    </ul>
  );
}

/** One shape among several is named by its fixed field, such as `type`. */
function nameOf({ properties = {} }: JsonSchema, position: number): string {
  const fixed = Object.values(properties).find((field) => field.const !== undefined);
  return fixed ? String(fixed.const) : `Form ${position + 1}`;
}

export function Fields({ schema }: { schema: JsonSchema }) {
  const [first, ...others] = objectsIn(schema);
  if (!first) return <p className="text-muted">{typeOf(schema)}</p>;
  if (others.length === 0) return <FieldList schema={first} />;
  return (
    <div>
      {[first, ...others].map((shape, position) => (
        <Disclosure key={position} summary={nameOf(shape, position)}>
          <FieldList schema={shape} />
        </Disclosure>
      ))}
    </div>
  );
}
