import {
  Calculator,
  Compass,
  Gamepad2,
  Hammer,
  LayoutDashboard,
  Lightbulb,
  type LucideIcon,
  Map as MapIcon,
  Music,
  Palette,
  WandSparkles,
} from 'lucide-react';
import styles from './feed.module.css';

const FACES = new Map<string, [LucideIcon, string]>([
  ['leader', [Compass, '#ffd04a']],
  ['writer', [Hammer, '#ff9f7a']],
  ['gameplay', [Gamepad2, '#8fd3ff']],
  ['levels', [MapIcon, '#9be3b0']],
  ['numbers', [Calculator, '#d3b8ff']],
  ['ui', [LayoutDashboard, '#ffb3d1']],
  ['music', [Music, '#8fe8e0']],
  ['effects', [WandSparkles, '#ffc98a']],
  ['assets', [Palette, '#d6e884']],
]);

/** The leader names its designers as it likes, most often after their trade. */
export function Face({ name, busy }: { name: string; busy?: boolean }) {
  const [Icon, background] = FACES.get(name.toLowerCase().split(/[-_]/)[0]!) ?? [Lightbulb, '#e0d4bd'];
  return (
    <span className={styles.face} style={{ background }} data-busy={busy || undefined}>
      <Icon />
    </span>
  );
}
