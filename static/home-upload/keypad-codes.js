// Replaces the codes that a keypad's state is compared with. A code gets one stand-in in all files, so tests still match.

const NAMES_A_KEYPAD = /entity_id:.*[._](?:code|pin|keypad)(?![a-z])/;
const COMPARES = /^[\s-]*(?:to|from|state):(.*)/;
const CODE = /(?<![\w.:-])\d{4,10}(?![\w.:-])/g;
// Elsewhere, the same digits may be a number that matters.
const WRITTEN_AS_A_STATE = /(?<=["']|\b(?:to|from|state|value): +(?:\[[\d, ]*)?)\d{4,10}(?=["',\]]|\s*$)/gm;
const NEARBY_LINES = 3;

// Takes and returns a list of pairs of a file's name and its text.
export function replaceKeypadCodes(files) {
  const standIns = new Map();
  for (const [, text] of files) {
    for (const code of listCodes(text)) {
      if (!standIns.has(code)) standIns.set(code, `9${String(standIns.size).padStart(code.length - 1, "0")}`);
    }
  }
  if (!standIns.size) return files;
  return files.map(([name, text]) => [name, text.replace(WRITTEN_AS_A_STATE, (code) => standIns.get(code) ?? code)]);
}

function listCodes(text) {
  const lines = text.split("\n");
  return lines.flatMap((line, number) => {
    const codes = COMPARES.exec(line)?.[1].match(CODE);
    if (!codes) return [];
    const nearby = lines.slice(Math.max(0, number - NEARBY_LINES), number + NEARBY_LINES + 1);
    return nearby.some((other) => NAMES_A_KEYPAD.test(other)) ? codes : [];
  });
}
