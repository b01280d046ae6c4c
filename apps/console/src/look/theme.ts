import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const CHINESE = '"PingFang SC", "Microsoft YaHei", "Noto Sans SC", "Noto Sans CJK SC"';

export const theme = createTheme({
  primaryColor: 'vermilion',
  primaryShade: 7,
  colors: {
    vermilion: [
      '#fff0ea',
      '#ffded2',
      '#fcbba5',
      '#f99674',
      '#f6764c',
      '#f05f32',
      '#e44d23',
      '#d23a1c',
      '#b52f14',
      '#96250e',
    ],
    gray: [
      '#f9f3e7',
      '#f4ecdc',
      '#ece2cf',
      '#e0d4bd',
      '#cdbfa5',
      '#8d8272',
      '#6c6359',
      '#524b46',
      '#3a3436',
      '#272231',
    ],
    dark: [
      '#f3ecdf',
      '#d5cedc',
      '#aba3ba',
      '#8a829c',
      '#4a4360',
      '#3a344d',
      '#2d283d',
      '#252033',
      '#1b1726',
      '#14111c',
    ],
  },
  black: '#272231',
  fontFamily: `system-ui, -apple-system, "Segoe UI", Roboto, ${CHINESE}, sans-serif`,
  headings: { fontFamily: `Fredoka, system-ui, ${CHINESE}, sans-serif`, fontWeight: '600' },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Button: { defaultProps: { radius: 'xl' } },
    Badge: { defaultProps: { tt: 'none' } },
    SegmentedControl: {
      defaultProps: { radius: 'xl', bg: 'var(--line)' },
      styles: { indicator: { background: 'var(--card)' } },
    },
    Pill: { defaultProps: { bg: 'var(--line)' } },
    Tooltip: { defaultProps: { events: { hover: true, focus: true, touch: true }, multiline: true, maw: 260 } },
  },
});

/** Notices take the page's own washes. The library's are harsh beside them, most of all in the dark. */
const NOTICES = {
  '--mantine-color-error': 'var(--bad)',
  '--mantine-color-red-light': 'var(--bad-wash)',
  '--mantine-color-red-light-color': 'var(--bad)',
  '--mantine-color-teal-light': 'var(--good-wash)',
  '--mantine-color-teal-light-color': 'var(--good)',
  '--mantine-color-yellow-light': 'var(--gold-wash)',
  '--mantine-color-yellow-light-color': 'var(--ink)',
};

export const themeVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { ...NOTICES, '--mantine-color-body': '#fffdf8' },
  dark: { ...NOTICES, '--mantine-color-violet-light': '#33295a' },
});
