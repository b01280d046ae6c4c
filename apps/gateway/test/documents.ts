import { zipSync } from 'fflate';

const SONG = `/Type /Font /BaseFont /STSong-Light`;
const RADICAL = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [65 /uni2F24] >> >>';

/** A page for each content stream. `/F1` is a Chinese font that is not embedded; in `/F2`, A is the radical ⼤. */
export function pdfOf(...contents: string[]) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${contents.length} /Kids [${contents.map((_, page) => `${4 + 2 * page} 0 R`).join(' ')}] >>`,
    `<< ${SONG} /Subtype /Type0 /Encoding /UniGB-UCS2-H /DescendantFonts [<< ${SONG} /Subtype /CIDFontType0
        /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
        /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>`,
    ...contents.flatMap((content, page) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R /F2 ${RADICAL} >> >>
          /Contents ${5 + 2 * page} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`);
}

const paragraph = (text, style = '') => `<w:p>${style}<w:r><w:t>${text}</w:t></w:r></w:p>`;
const row = (...cells) => `<w:tr>${cells.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join('')}</w:tr>`;

/** A heading, a paragraph and a table. */
export function docxOf() {
  const document = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
    ${paragraph('大鹅健身房 🪿', '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>')}${paragraph('Prices')}
    <w:tbl>${row('器材', '价格')}${row('哑铃', '30')}</w:tbl></w:body></w:document>`;
  return zipSync({ 'word/document.xml': Buffer.from(document) });
}
