import { Suspense } from 'react';
import { Navigate, Route, Routes } from 'react-router-dom';
import { allows } from '#shared/access/permissions';
import { LiveUpdates } from '../features/realtime/live-updates';
import { paths } from '../lib/paths';
import { useSession } from '../lib/session';
import { Loading } from '../ui/query-state';
import { ErrorBoundary } from './error-boundary';
import { NavigationBar } from './navigation-bar';
import { pages } from './pages';

export function Shell() {
  const { profile } = useSession();
  return (
    <>
      <LiveUpdates />
      <NavigationBar />
      <main className="mx-auto max-w-[100rem] p-4">
        <ErrorBoundary>
          <Suspense fallback={<Loading />}>
            <Routes>
              {pages
                .filter((page) => allows(profile, page.permission))
                .map(({ path, Page }) => (
                  <Route key={path} path={path} element={<Page />} />
                ))}
              <Route path="*" element={<Navigate to={paths.home} replace />} />
            </Routes>
          </Suspense>
        </ErrorBoundary>
      </main>
    </>
  );
}
