import { messageOf } from '#shared/api/errors';
import { Failure, ReloadButton } from './full-page';

export function StartFailure({ error }: { error: unknown }) {
  return (
    <Failure title="The portal could not start" message={messageOf(error)}>
      <ReloadButton />
    </Failure>
  );
}
