import './no-eval.js';
import '@fontsource/fredoka/latin-500.css';
import '@fontsource/fredoka/latin-600.css';
import '@mantine/core/styles.layer.css';
import './look/look.css';
import { MantineProvider } from '@mantine/core';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { theme, themeVariables } from './look/theme.js';
import { watchAddressForKey } from './session/credentials.js';
import { Session } from './session/session.js';
import { Shell } from './shell/shell.js';

watchAddressForKey();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={themeVariables} defaultColorScheme="auto">
      <Router base="/console">
        <Session>
          <Shell />
        </Session>
      </Router>
    </MantineProvider>
  </StrictMode>,
);
