import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import { BrowserRouter, Route, Routes } from 'react-router-dom';
import { paths } from '../lib/paths';
import { queryClient } from '../lib/queries';
import { ErrorBoundary } from './error-boundary';
import { FullPageLoading } from './full-page';
import { RoleAwareRoutes } from './role-aware-routes';
import { Toasts } from './toasts';

const ResetPasswordPage = lazy(async () => ({
  default: (await import('../features/auth/reset-password-page')).ResetPasswordPage,
}));
const EmailConfirmationPage = lazy(async () => ({
  default: (await import('../features/auth/email-confirmation-page')).EmailConfirmationPage,
}));

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      <BrowserRouter>
        <ErrorBoundary>
          <Suspense fallback={<FullPageLoading />}>
            <Routes>
              <Route path={paths.resetPassword} element={<ResetPasswordPage />} />
              <Route path={paths.emailConfirmed} element={<EmailConfirmationPage />} />
              <Route path="*" element={<RoleAwareRoutes />} />
            </Routes>
          </Suspense>
        </ErrorBoundary>
      </BrowserRouter>
      <Toasts />
    </QueryClientProvider>
  );
}
