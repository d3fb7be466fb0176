import { paths } from '../../lib/paths';

/** They open a new tab, so that the other prompts on this page stay. */
export function RouterLinks({ routerIds }: { routerIds: string[] }) {
  return routerIds.map((routerId) => (
    <a
      key={routerId}
      href={paths.routerConfig(routerId)}
      target="_blank"
      rel="noreferrer"
      className="mr-4 inline-block font-medium text-accent underline"
    >
      Configure router {routerId.slice(-8)}
    </a>
  ));
}
