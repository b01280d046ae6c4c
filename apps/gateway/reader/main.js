// Usage: node main.js pdf|docx MOST_BYTES_OF_MEMORY < document > text
// A process of its own, because a small file can take any amount of time and memory to read.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';

/** @param {Buffer} bytes */
async function pdfText(bytes) {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  const home = path.dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
  // Chinese in a font that the file does not embed can be read only with the character maps.
  const options = { cMapUrl: `${home}/cmaps/`, isEvalSupported: false, verbosity: 0 };
  const pdf = await getDocument({ data: new Uint8Array(bytes), ...options }).promise;
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    pages.push(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join(''));
  }
  // Many fonts draw a character and its radical with one glyph, and the file then names the radical: ⼤ for 大.
  return pages.join('\n\n').replaceAll(/[\u2f00-\u2fd5]/g, (radical) => radical.normalize('NFKC'));
}

/** As HTML, a block to a line: a Markdown table would shift what follows a merged cell. @param {Buffer} bytes */
async function docxText(bytes) {
  const { default: mammoth } = await import('mammoth');
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const { value: html } = await mammoth.convertToHtml({ buffer: bytes }, { convertImage });
  const hasWords = /(^|>)\s*[^<\s]/.test(html);
  return hasWords ? html.replaceAll(/<\/(h\d|p|li|tr|table)>(?!<\/(t[dh]|li)>)/g, '$&\n') : '';
}

const [kind, mostBytes] = process.argv.slice(2);
// Node's own limit leaves out buffers, and the main thread may never come up for air.
const watchdog = new Worker(new URL('watchdog.js', import.meta.url), { workerData: Number(mostBytes) });
await once(watchdog, 'message');
watchdog.unref();
console.log = console.error;

try {
  process.stdout.write(await (kind === 'pdf' ? pdfText : docxText)(await buffer(process.stdin)));
} catch (error) {
  process.stdout.write(error instanceof Error ? error.message : String(error));
  process.exitCode = 2;
}
