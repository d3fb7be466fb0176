import { Link } from 'react-router-dom';
import { lineName } from '../lib/format';
import { paths } from '../lib/paths';

interface RowLinkProps {
  to: string;
  name: string | null;
  /** Shown under the name. */
  id?: string;
}

/** The name of a table's row, which leads to the row's own page. */
export function RowLink({ to, name, id }: RowLinkProps) {
  return (
    <Link to={to} className="group block min-w-36 py-0.5">
      <span className="font-medium wrap-anywhere group-hover:text-accent group-hover:underline">
        {name}
      </span>
      {id && (
        <span className="block font-mono text-xs font-normal whitespace-nowrap text-muted">
          {id}
        </span>
      )}
    </Link>
  );
}

interface LineLinkProps {
  line: { serviceLineNumber: string; nickname: string | null };
  showsNumber?: boolean;
}

export function LineLink({ line, showsNumber }: LineLinkProps) {
  const { serviceLineNumber } = line;
  return (
    <RowLink
      to={paths.line(serviceLineNumber)}
      name={lineName(line)}
      id={showsNumber ? serviceLineNumber : undefined}
    />
  );
}
