import { describe, expect, it } from 'vitest';
import { docxOf, pdfOf } from '../../test/documents.js';
import { readDocument } from './read-document.js';

const ROOMY = { seconds: 120, memoryBytes: 768 * 2 ** 20, textBytes: 2 ** 20 };
const refusal = (cause) => ({ status: 422, message: expect.stringContaining(cause) });

describe('a document', () => {
  it('gives the Chinese of a PDF that embeds no font, page by page', async () => {
    const shown = (text) => `BT /F1 12 Tf 9 99 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`;
    const pdf = pdfOf(shown('大鹅健身房'), shown('每只 5 元'), 'BT /F2 12 Tf 9 99 Td (A) Tj ET');
    expect(await readDocument('a.pdf', 'pdf', pdf)).toBe('大鹅健身房\n\n每只 5 元\n\n大\n');
  });

  it('names the cause when it has no text or is not what its name says', async () => {
    await expect(readDocument('scan.pdf', 'pdf', pdfOf(''))).rejects.toMatchObject(refusal('scan.pdf holds no text'));
    await expect(readDocument('a.docx', 'docx', pdfOf(''))).rejects.toMatchObject(refusal('another kind of file'));
  });

  it('is given up past its time, its memory or its length', async () => {
    const past = (limit, kind, bytes) => readDocument('a', kind, bytes, { ...ROOMY, ...limit });
    await expect(past({ seconds: 0.001 }, 'pdf', pdfOf(''))).rejects.toMatchObject(refusal('seconds'));
    await expect(past({ memoryBytes: 2 ** 20 }, 'pdf', pdfOf(''))).rejects.toMatchObject(refusal('of memory'));
    await expect(past({ textBytes: 4 }, 'docx', docxOf())).rejects.toMatchObject(refusal('of text'));
  });
});
