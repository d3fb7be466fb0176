import { OBSTACLES, type Obstacle } from '#shared/purchases/limits';
import { Notice } from '../../ui/notice';

export function ObstacleNotice({ obstacle }: { obstacle: Obstacle | null | undefined }) {
  if (!obstacle) return null;
  return (
    <Notice tone="warn" title="This needs approval">
      {OBSTACLES[obstacle]} Nothing is bought until your provider approves it.
    </Notice>
  );
}
