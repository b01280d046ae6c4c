import { Button } from '@mantine/core';
import { useLanguage } from './language.js';

export function LanguageSwitch() {
  const [language, setLanguage] = useLanguage();
  const other = language === 'en' ? 'zh' : 'en';
  return (
    <Button variant="subtle" color="gray" size="compact-sm" lang={other} onClick={() => setLanguage(() => other)}>
      {other === 'zh' ? '中文' : 'English'}
    </Button>
  );
}
