// Blanks the credentials that are written into YAML. Every line stays where it is, since findings name their lines.

const BLANK = "withheld";
const PREFIX = "(?:[a-z0-9]+[_-])*";
const SURE_WORDS = "pass(?:word|wd|phrase|code)|pwd|psk|token|secret|api_?key|auth(?:orization)?|credentials?|cookie";
// What these name is often no secret, so an entity's id under one of them stays.
const LIKELY_WORDS = "key|code|pin|pass|webhook_id|latitude|longitude";
const SURE_KEY = `${PREFIX}(?:${SURE_WORDS})`;
const ANY_KEY = `${PREFIX}(?:${SURE_WORDS}|${LIKELY_WORDS})`;
const CAMEL_KEY = "[a-z]+(?:password|token|secret|key)";
const KEY = `(?:${ANY_KEY}|${CAMEL_KEY})`;

// A line that begins with such a key, perhaps in a list or in a comment. Its groups are what comes before the key, the
// key, the rest up to the value, and the value.
const ENTRY = new RegExp(`^([\\s#-]*)["']?(${KEY})(["']?\\s*:(?:\\s+(?:&\\S+|!!\\w+))*(?:\\s+|$))(.*)$`, "i");
const IS_SURE_KEY = new RegExp(`^${SURE_KEY}$`, "i");
const IS_KEY = new RegExp(`^${KEY}$`, "i");
const QUOTED = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/;
const BEGINS_MAPPING = /^[\s-]*(?:\{|(?:"[^"]*"|'[^']*'|[^\s"'#][^#]*?):(?:\s|$))/;
const TEMPLATE = /\{\{[^]*\}\}|\{%[^]*%\}/;
const TAG_OR_ALIAS = /^(?:!(?:secret|env_var|input|include\w*)\s|\*[\w-]+\s*(?:#|$))/;
const PLAIN_WORD = /^["']?(?:|on|off|true|false|yes|no|null|none|~)["']?\s*(?:#.*)?$/i;
const ENTITY_ID = /^["']?[a-z_]+\.[a-z0-9_]+["']?\s*(?:#.*)?$/;

const OPTION = `\\bsshpass\\s+-p\\s*|\\s--${SURE_KEY}\\s+`;
// Whom a message goes to. Only an id's sign is read, which tells a group from a person.
const ADDRESSEE = /^([\s-]*)(?:\w*chat_ids?|user_id|target|recipients?):(.*)$/;
const NUMERIC_ID = /(?<![\w.])\d{6,}(?![\w.])/g;
const ID_WITHIN_A_LINE = /(chat_ids?\\?["']?\s*[:=]\s*\[?\\?["']?-?)\d{6,}/g;
const ID_STAND_IN = "1000000";

// Credentials within a line. The first group of each is what comes before the credential.
const WITHIN_A_LINE = [
  // In JSON, a flow mapping or a template: "token": "abc"
  new RegExp(`((?<![\\w.-])${KEY}\\\\?["']?\\s*:\\s*\\\\?")(?![a-z_]+\\.\\w+")[^"{\\\\]+(?=\\\\?")`, "gi"),
  new RegExp(`((?<![\\w.-])${KEY}["']?\\s*:\\s*')(?![a-z_]+\\.\\w+')[^'{]+(?=')`, "gi"),
  new RegExp(`([{,]\\s*${KEY}:\\s+)(?![a-z_]+\\.\\w|true|false)[^\\s,"'{}[\\]!*&][^,"'{}[\\]]*(?=[,}])`, "gi"),
  // In an address or a command: ?api_key=abc
  new RegExp(`((?:[?&]${KEY}|(?<![\\w.])${SURE_KEY})=)[\\w.~%+/@!$*-]+`, "gi"),
  // A command's option, with a value that is bare or in quotation marks: sshpass -p abc, curl -u me:abc
  new RegExp(`((?:${OPTION})\\\\?")[^"{\\\\]+(?=\\\\?")`, "gi"),
  new RegExp(`((?:${OPTION})'{1,2})[^'{]+(?=')`, "gi"),
  new RegExp(`(${OPTION})[^\\s"'{\\\\-][^\\s"'{}\\\\]*`, "gi"),
  /(\s(?:-u|--user)[ =]*\\?["']{0,2}[^\s:"'{]+:)(?!\/\/)[^\s"'{}\\]+/g,
  /(\bmosquitto_[ps]ub\s.{0,200}?(?<=\s)-P\s+\\?["']{0,2})[^\s"'{}\\]+/g,
  /(\bmysql(?:dump|admin)?\s.{0,200}?(?<=\s)-p)[^\s"'{}\\]+/g,
  /(:\/\/[^\s:/@"']+:)[^\s@/{"']+(?=@)/g,
  /(\b(?:Bearer|Basic) )(?=[a-z]*[\dA-Z=._-][\w.~+/=-]{8})[\w.~+/=-]{12,}/g,
  /(\/(?:bot(?=\d+:)|api\/webhooks?\/|hooks\.slack\.com\/services\/|with\/key\/))[\w:/-]{8,}/g,
];

export function blankCredentials(text) {
  const lines = text.split(/\r\n|\r|\n/);
  for (let number = 0; number < lines.length; number++) {
    blankEntry(lines, number);
    replaceAddressees(lines, number);
    for (const pattern of WITHIN_A_LINE) lines[number] = lines[number].replace(pattern, `$1${BLANK}`);
  }
  return lines.join("\n");
}

// Blanks a credential in JSON, as a replacer for JSON.stringify.
export function blankField(key, value) {
  if (typeof value !== "string" && typeof value !== "number") return value;
  const text = String(value);
  return IS_KEY.test(key) && !TEMPLATE.test(text) && !ENTITY_ID.test(text) ? BLANK : value;
}

function replaceAddressees(lines, number) {
  lines[number] = lines[number].replace(ID_WITHIN_A_LINE, (_id, before) => before + ID_STAND_IN);
  const entry = ADDRESSEE.exec(lines[number]);
  if (!entry) return;
  const [, before, value] = entry;
  for (const other of [number, ...findFurtherLines(lines, number, before.length, value.trim() === "")]) {
    // A target can also be a device, by an id that may be all digits.
    const isField = other === number ? /^\s*\{[^{%]/.test(value) : BEGINS_MAPPING.test(lines[other]);
    if (isField) return;
    lines[other] = lines[other].replace(NUMERIC_ID, ID_STAND_IN);
  }
}

// Blanks the value of the entry that begins on this line, if its key is that of a credential.
function blankEntry(lines, number) {
  const entry = ENTRY.exec(lines[number]);
  if (!entry) return;
  const [line, before, key, , written] = entry;
  const isComment = before.includes("#");
  const value = written.startsWith("#") ? "" : written.trimEnd();
  const quoted = QUOTED.exec(value)?.[0];
  const further = isComment || quoted ? [] : findFurtherLines(lines, number, before.length, value === "");
  const whole = [value, ...further.map((other) => lines[other].trim())].join("\n").trim();

  const holdsMapping = value === "" ? BEGINS_MAPPING.test(whole.split("\n")[0]) : value.startsWith("{");
  const isEntity = !IS_SURE_KEY.test(key) && ENTITY_ID.test(whole);
  // A template says whose data goes where, and a tag such as !secret holds no value.
  if (holdsMapping || isEntity || TEMPLATE.test(whole) || TAG_OR_ALIAS.test(whole) || PLAIN_WORD.test(whole)) return;

  const start = line.slice(0, line.length - written.length).trimEnd();
  if (quoted) {
    // What follows may close a flow mapping or a longer text.
    const rest = value.slice(quoted.length).replace(/\s+#.*/, "");
    lines[number] = `${start} ${quoted[0]}${BLANK}${quoted[0]}${rest}`;
    return;
  }
  const closing = further.length || value.startsWith("[") ? "" : /[,}"']*$/.exec(value)[0];
  lines[number] = `${start} ${BLANK}${closing}`;
  for (const other of further) lines[other] = "";
}

// Returns the numbers of the further lines that a value takes. A list may stand as far left as its key.
function findFurtherLines(lines, number, column, mayBeList) {
  const further = [];
  for (let other = number + 1; other < lines.length; other++) {
    const indentation = lines[other].search(/\S/);
    if (indentation === -1 || lines[other][indentation] === "#") continue;
    const isItem = mayBeList && indentation === column && lines[other].startsWith("- ", column);
    if (indentation <= column && !isItem) break;
    further.push(other);
  }
  return further;
}
