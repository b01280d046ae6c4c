import { Button } from '@mantine/core';
import { Compass, LogOut, TriangleAlert } from 'lucide-react';
import { Component, lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { HomePage } from '../gallery/home-page.js';
import { useWords } from '../language/language.js';
import { LanguageSwitch } from '../language/language-switch.js';
import { IconButton } from '../look/icon-button.js';
import { Empty, HomeButton, Waiting } from '../look/states.js';
import { signOut } from '../session/credentials.js';
import { useGateway } from '../session/gateway.js';
import { Logo } from './logo.js';
import styles from './shell.module.css';

const RunPage = lazy(() => import('../run/run-page.js'));
const GamePage = lazy(() => import('../game/game-page.js'));
const CostsPage = lazy(() => import('../costs/costs-page.js'));
const OperatorPage = lazy(() => import('../operator/operator-page.js'));

/** The usual cause is a screen whose script went away when the server was upgraded. */
class Guard extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

export function Shell() {
  const words = useWords().shell;
  const { me } = useGateway();
  const [path] = useLocation();
  const screen = path.split('/', 3).join('/');
  const shown = useRef(screen);
  useEffect(() => {
    scrollTo(0, 0);
    // The link that led here may be gone, and with it the keyboard's place.
    if (screen !== shown.current) document.querySelector('main')!.focus({ preventScroll: true });
    shown.current = screen;
  }, [screen]);

  const places = [
    { href: '/', name: words.games, current: !/^\/(costs|operator)/.test(path) },
    { href: '/costs', name: words.costs, current: path === '/costs' },
    ...(me.scopes.includes('operator')
      ? [{ href: '/operator', name: words.operator, current: path === '/operator' }]
      : []),
  ];
  const broken = (
    <Empty icon={TriangleAlert} title={words.broken} next={words.brokenNext}>
      <Button onClick={() => location.reload()}>{words.reload}</Button>
    </Empty>
  );

  return (
    <>
      <a className="skip" href="#main">
        {words.skip}
      </a>
      <header className={styles.bar}>
        <Link href="/" aria-label="Ninegate">
          <Logo />
        </Link>
        <nav>
          {places.map(({ href, name, current }) => (
            <Link key={href} href={href} aria-current={current && 'page'}>
              {name}
            </Link>
          ))}
        </nav>
        <LanguageSwitch />
        <IconButton icon={LogOut} label={words.signOut(me.userId)} onClick={signOut} />
      </header>
      <main id="main" tabIndex={-1}>
        <Guard key={screen} fallback={broken}>
          <Suspense fallback={<Waiting />}>
            <Switch>
              <Route path="/" component={HomePage} />
              <Route path="/runs/:runId">{({ runId }) => <RunPage runId={runId} />}</Route>
              <Route path="/games/:gameId">{({ gameId }) => <GamePage gameId={gameId} />}</Route>
              <Route path="/costs" component={CostsPage} />
              <Route path="/operator" component={OperatorPage} />
              <Route>
                <Empty icon={Compass} title={words.notFound} next={words.notFoundNext}>
                  <HomeButton />
                </Empty>
              </Route>
            </Switch>
          </Suspense>
        </Guard>
      </main>
    </>
  );
}
