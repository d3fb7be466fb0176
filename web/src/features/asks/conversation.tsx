import { MAX_TEXT } from '#shared/asks/ask';
import { replyToAsk, type AskDetail } from '#shared/asks/contracts';
import { useCan, useCanFor } from '../../lib/session';
import { Card } from '../../ui/card';
import { DateTime } from '../../ui/date-time';
import { DialogActions } from '../../ui/dialog';
import { Form, SubmitButton } from '../../widgets/form/form';
import { TextAreaInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { AskStatusBadge } from './status-badge';

function ReplyForm({ ask: { askId, isInternal } }: { ask: AskDetail }) {
  const otherSide = useCan('fleet:read') ? 'The client' : 'Your provider';
  const form = useForm(replyToAsk, {
    initial: { text: '' },
    toInput: ({ text }: { text: string }, requestId) => ({ askId, requestId, text }),
    onDone: () => form.set('text', ''),
  });
  const actions = (
    <DialogActions>
      <SubmitButton form={form} variant="secondary">
        Send Reply
      </SubmitButton>
    </DialogActions>
  );
  return (
    <Form form={form} actions={actions}>
      <TextAreaInput
        form={form}
        name="text"
        label="Reply"
        hint={isInternal ? 'Only staff read this.' : `${otherSide} reads this.`}
        maxLength={MAX_TEXT}
      />
    </Form>
  );
}

export function Conversation({ ask }: { ask: AskDetail }) {
  const mayReply = useCanFor('asks:make', ask.clientId);
  const opening = { messageId: '', at: ask.createdAt, author: ask.askedBy, text: ask.note };
  return (
    <Card title="Conversation">
      <ol className="grid grid-cols-1 gap-3">
        {[{ ...opening, status: undefined }, ...ask.messages].map((message) => (
          <li key={message.messageId} className="border-l-2 pl-3 wrap-anywhere">
            <p className="flex flex-wrap items-center gap-x-2">
              <span className="font-medium">{message.author}</span>
              <span className="text-xs text-muted">
                <DateTime at={message.at} />
              </span>
              {message.status && <AskStatusBadge status={message.status} />}
            </p>
            <p className="whitespace-pre-wrap">
              {message.text || (!message.status && 'Made this request.')}
            </p>
          </li>
        ))}
      </ol>
      {mayReply && <ReplyForm ask={ask} />}
    </Card>
  );
}
