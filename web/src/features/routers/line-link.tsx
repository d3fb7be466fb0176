import { Link } from 'react-router-dom';
import { lineName } from '../../lib/format';
import { paths } from '../../lib/paths';

export function LineLink({
  row,
}: {
  row: { serviceLineNumber: string; lineNickname: string | null };
}) {
  return (
    <Link
      to={paths.line(row.serviceLineNumber)}
      className="font-medium whitespace-nowrap hover:underline"
    >
      {lineName({ nickname: row.lineNickname })}
    </Link>
  );
}
