import { lazy, Suspense, useEffect, useEffectEvent } from 'react';
import {
  Navigate,
  Route,
  Routes,
  useLocation,
  useNavigationType,
  NavigationType,
} from 'react-router-dom';
import { allows, isStaff } from '#shared/access/permissions';
import type { Profile } from '#shared/users/contracts';
import { LiveUpdates } from '../features/realtime/live-updates';
import { PagesContext, type PageDeclaration } from '../lib/pages';
import { paths } from '../lib/paths';
import { useSession } from '../lib/session';
import { Loading } from '../ui/query-state';
import { BrandColours } from '../widgets/brand/brand-colours';
import { BillingTabs } from './navigation/billing-tabs';
import { ErrorBoundary } from './error-boundary';
import { NavigationBar } from './navigation/navigation-bar';
import { pages } from './pages';

const SuspensionBanner = lazy(async () => ({
  default: (await import('../features/suspension/suspension-banner')).SuspensionBanner,
}));

const InvitationBanner = lazy(async () => ({
  default: (await import('../features/team/invitation-banner')).InvitationBanner,
}));

/** A new page starts at its top. On Back, the browser restores the place itself. */
function useScrollToTop(): void {
  const { pathname } = useLocation();
  const isBack = useNavigationType() === NavigationType.Pop;
  const onNewPage = useEffectEvent(() => {
    if (!isBack) scrollTo(0, 0);
  });
  useEffect(() => onNewPage(), [pathname]);
}

function pagesFor(profile: Profile): PageDeclaration[] {
  const allowed = pages.filter((page) => allows(profile, page.permission));
  if (!isStaff(profile.role)) return allowed;
  return allowed
    .filter((page) => !page.isForClients)
    .map((page) => ({ ...page, menus: page.menus?.filter((place) => !place.isHiddenFromStaff) }));
}

export function Shell() {
  const { profile } = useSession();
  const allowed = pagesFor(profile);
  useScrollToTop();
  return (
    <PagesContext value={allowed}>
      <LiveUpdates />
      {!isStaff(profile.role) && <BrandColours />}
      <NavigationBar />
      <main className="mx-auto max-w-[100rem] p-4">
        <BillingTabs />
        <ErrorBoundary>
          <Suspense>{!isStaff(profile.role) && <SuspensionBanner />}</Suspense>
          <Suspense>{!isStaff(profile.role) && <InvitationBanner />}</Suspense>
          <Suspense fallback={<Loading />}>
            <Routes>
              {allowed.map(({ path, Page }) => (
                <Route key={path} path={path} element={<Page />} />
              ))}
              <Route path="*" element={<Navigate to={paths.home} replace />} />
            </Routes>
          </Suspense>
        </ErrorBoundary>
      </main>
    </PagesContext>
  );
}
