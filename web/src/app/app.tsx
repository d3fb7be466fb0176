import { QueryClientProvider } from '@tanstack/react-query';
import { BrowserRouter, Navigate, Route, Routes } from 'react-router-dom';
import { Toaster } from 'sonner';
import { SignInPage } from '../features/auth/sign-in-page';
import { signOut, useProfileQuery } from '../features/auth/use-auth';
import { paths } from '../lib/paths';
import { queryClient } from '../lib/queries';
import { SessionContext } from '../lib/session';
import { useTheme } from '../lib/theme';
import { QueryState } from '../ui/query-state';
import { Shell } from './shell';

function RoleAwareRoutes() {
  return (
    <QueryState
      query={useProfileQuery()}
      errorTitle="Failed to fetch user profile"
      loadingText="Loading your dashboard..."
    >
      {(profile) => (
        <Routes>
          <Route
            path={paths.auth}
            element={profile ? <Navigate to={paths.home} replace /> : <SignInPage />}
          />
          <Route
            path="*"
            element={
              profile ? (
                <SessionContext value={{ profile, signOut }}>
                  <Shell />
                </SessionContext>
              ) : (
                <Navigate to={paths.auth} replace />
              )
            }
          />
        </Routes>
      )}
    </QueryState>
  );
}

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      <BrowserRouter>
        <RoleAwareRoutes />
      </BrowserRouter>
      <Toaster position="top-right" offset={8} visibleToasts={1} theme={useTheme()} closeButton />
    </QueryClientProvider>
  );
}
