// Drops the comments of YAML. Nothing reads them, and people note passwords in them. Every line stays where it is.

// A quotation mark begins a quoted text only where a value or a key can begin.
const BEFORE_A_VALUE = /(?:^|[[{,]|[:?-]\s|["']:|(?:^|\s)[!&]\S+\s)\s*$/;
const LOOKBEHIND = 200;
// Its group is what stands before the key or the dash that the block of text belongs to.
const BLOCK_HEADER = /^(?:(\s*(?:-\s+)*)\S.*:\s+|(\s*(?:-\s+)*)-\s+|\s*)(?:[!&]\S+\s+)*[|>][+\d-]*$/;

export function dropComments(text) {
  const kept = [];
  let quote = "";
  // In a block of text, a "#" is part of the text.
  let block = null;
  let lastColumn = -1;
  for (const line of text.split(/\r\n|\r|\n/)) {
    const column = line.search(/\S/);
    if (block && (column === -1 || column >= block.column)) {
      if (column !== -1 && !block.hasBegun) block = { column, hasBegun: true };
      kept.push(line);
      continue;
    }
    const scanned = scanLine(line, quote);
    quote = scanned.quote;
    kept.push(scanned.content);
    const mayBeHeader = !quote && /[|>][+\d-]{0,2}$/.test(scanned.content.trimEnd());
    const header = mayBeHeader && BLOCK_HEADER.exec(scanned.content.trimEnd());
    block = header ? { column: ((header[1] ?? header[2])?.length ?? lastColumn) + 1 } : null;
    if (scanned.content.trim()) lastColumn = column;
  }
  return kept.join("\n");
}

// Returns a line without its comment, and the quotation mark that is still open at its end.
function scanLine(line, openQuote) {
  let quote = openQuote;
  for (let at = 0; at < line.length; at++) {
    const character = line[at];
    if (quote) {
      const isEscape = quote === '"' ? character === "\\" : line.startsWith("''", at);
      if (isEscape) at++;
      else if (character === quote) quote = "";
    } else if (character === "#" && (at === 0 || /\s/.test(line[at - 1]))) {
      return { content: line.slice(0, at).trimEnd(), quote };
    } else if (`"'`.includes(character) && BEFORE_A_VALUE.test(line.slice(Math.max(0, at - LOOKBEHIND), at))) {
      quote = character;
    }
  }
  return { content: line, quote };
}
