import { Notice } from '../../ui/notice';

export function PartialSearchNotice() {
  return (
    <Notice>
      Some requests are still being indexed, which takes up to 20 minutes. A whole request id, kit
      id or line number finds them now.
    </Notice>
  );
}
