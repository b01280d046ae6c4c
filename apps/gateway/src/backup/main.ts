import { Settings } from '@ninegate/platform';
import { createBackup, restoreBackup } from './backup.js';

const [action, place, ...extra] = process.argv.slice(2);
if ((action !== 'create' && action !== 'restore') || !place || extra.length > 0) {
  console.error('Usage: npm run backup -- create FOLDER\n       npm run backup -- restore FOLDER_OR_DUMP');
  process.exit(2);
}

try {
  const act = action === 'create' ? createBackup : restoreBackup;
  console.log(JSON.stringify(await act(new Settings(process.env), place)));
} catch (error) {
  console.error(`Could not ${action} the backup: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
