import { counted } from '../../lib/format';
import { Notice } from '../../ui/notice';

const SHOWN = 10;

export function ReadingProblems({ problems }: { problems: string[] }) {
  if (problems.length === 0) return null;
  return (
    <Notice
      tone="warn"
      title={`${counted(problems.length, 'row')} cannot be read, and will not be booked`}
    >
      {problems.slice(0, SHOWN).map((problem, position) => (
        <p key={position}>{problem}</p>
      ))}
    </Notice>
  );
}
