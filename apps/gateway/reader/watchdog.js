import { parentPort, workerData as mostBytes } from 'node:worker_threads';

const watch = () => process.memoryUsage.rss() > mostBytes && process.kill(process.pid, 'SIGKILL');

watch();
setInterval(watch, 20);
parentPort?.postMessage('watching');
