import { createRoot } from 'react-dom/client';
import { App } from './app/app';
import { loadConfig } from './lib/config';
import { listenToHistory } from './lib/leave-guard';
import { applySavedTheme } from './lib/theme';
import { StartFailure } from './app/start-failure';
import { configureAuth } from './features/auth/configure';
import './styles.css';

const container = document.getElementById('root');
if (!container) throw new Error('The page has no root element');
const root = createRoot(container);

applySavedTheme();
listenToHistory();
loadConfig().then(
  (config) => {
    configureAuth(config);
    root.render(<App />);
  },
  (error: unknown) => root.render(<StartFailure error={error} />),
);
