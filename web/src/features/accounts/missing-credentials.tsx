import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';

export function MissingCredentials() {
  return (
    <Page title="Service Lines">
      <Notice
        tone="warn"
        title="Missing Starlink API Credentials"
        action={<Button onClick={() => location.reload()}>Add Credentials</Button>}
      >
        Please add your Starlink API credentials to view your connection status. Only an admin can
        add them.
      </Notice>
    </Page>
  );
}
