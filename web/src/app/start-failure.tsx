import { messageOf } from '#shared/api/errors';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

export function StartFailure({ error }: { error: unknown }) {
  return (
    <main className="mx-auto max-w-lg p-8">
      <Notice
        tone="bad"
        title="The portal could not start"
        action={<Button onClick={() => location.reload()}>Reload Page</Button>}
      >
        {messageOf(error)}
      </Notice>
    </main>
  );
}
