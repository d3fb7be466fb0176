import { useState } from 'react';
import { getLineRule, setLineRule } from '#shared/rules/contracts';
import { describeRule } from '#shared/rules/rule';
import { lineName } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { DateTime } from '../../ui/date-time';
import { QueryState } from '../../ui/query-state';
import { RuleDialog } from './rule-dialog';

export function LineRuleSection({
  line,
}: {
  line: { serviceLineNumber: string; nickname: string | null };
}) {
  const { serviceLineNumber } = line;
  const canRead = useCanCall(getLineRule);
  const canChange = useCanCall(setLineRule);
  const query = useRead(getLineRule, { serviceLineNumber }, { enabled: canRead });
  const [isEditing, setEditing] = useState(false);
  if (!canRead) return null;

  const rule = query.data?.applied?.rule;
  return (
    <Card
      title="Data Rule"
      actions={
        canChange && query.data && <Button onClick={() => setEditing(true)}>Set Rule</Button>
      }
    >
      <QueryState query={query} errorTitle="Failed to load the data rule">
        {({ applied, isPaused, limitation, activity }) => (
          <div className="grid gap-2">
            <p className="flex flex-wrap items-center gap-2">
              {applied ? describeRule(applied.rule) : 'No rule applies to this line.'}
              {applied && <Badge>{`The ${applied.scope}'s rule`}</Badge>}
              {applied && isPaused && <Badge tone="warn">Paused</Badge>}
            </p>
            {applied && limitation && <p className="text-muted">{limitation}</p>}
            {activity.length > 0 && (
              <ul aria-label="What rules did" className="grid gap-1 border-t pt-2">
                {activity.map(({ at, text }) => (
                  <li key={at + text} className="flex flex-wrap gap-x-3">
                    <span className="text-muted">
                      <DateTime at={at} />
                    </span>
                    {text}
                  </li>
                ))}
              </ul>
            )}
          </div>
        )}
      </QueryState>
      {isEditing && (
        <RuleDialog
          target={{ scope: 'line', id: serviceLineNumber, name: lineName(line), rule }}
          onClose={() => setEditing(false)}
        />
      )}
    </Card>
  );
}
