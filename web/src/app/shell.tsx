import { Suspense } from 'react';
import { Navigate, Route, Routes } from 'react-router-dom';
import { can } from '#shared/access/permissions';
import { LiveUpdates } from '../features/realtime/live-updates';
import { paths } from '../lib/paths';
import { useSession } from '../lib/session';
import { Loading } from '../ui/query-state';
import { NavigationBar } from './navigation-bar';
import { pages } from './pages';

export function Shell() {
  const { role } = useSession().profile;
  return (
    <>
      <LiveUpdates />
      <NavigationBar />
      <main className="mx-auto max-w-[100rem] p-4">
        <Suspense fallback={<Loading />}>
          <Routes>
            {pages
              .filter((page) => can(role, page.permission))
              .map(({ path, Page }) => (
                <Route key={path} path={path} element={<Page />} />
              ))}
            <Route path="*" element={<Navigate to={paths.home} replace />} />
          </Routes>
        </Suspense>
      </main>
    </>
  );
}
