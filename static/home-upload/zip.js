// Reads and writes zips, as far as an upload needs it. The layout is that of PKWARE's APPNOTE.TXT, section 4.3.

import { Refusal } from "./refusal.js";

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const END_RECORD = 0x06054b50;
const END_RECORD_64 = 0x06064b50;
const LOCAL_HEADER_BYTES = 30;
const DIRECTORY_HEADER_BYTES = 46;
const END_RECORD_BYTES = 22;
// The end record, its longest comment, and Zip64's record and locator before it.
const LONGEST_TAIL = END_RECORD_BYTES + 0xffff + 56 + 20;
const MAX_DIRECTORY_BYTES = 64 * 2 ** 20;
const IN_ZIP64 = 0xffffffff; // A number that is written in the Zip64 field instead.
const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED_FLAG = 1;
const UTF8_FLAG = 0x800;
const LINK_TYPE = 0o12;

// Returns a map from each file's path to a function that opens it as a stream. Nothing is unpacked before that.
export async function listZip(zip) {
  try {
    return await readDirectory(zip);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("damaged", zip.name);
  }
}

async function readDirectory(zip) {
  const directory = await findDirectory(zip);
  const files = new Map();
  let at = 0;
  while (at < directory.byteLength && directory.getUint32(at, true) === DIRECTORY_HEADER) {
    const nameAt = at + DIRECTORY_HEADER_BYTES;
    const extraAt = nameAt + directory.getUint16(at + 28, true);
    const commentAt = extraAt + directory.getUint16(at + 30, true);
    const name = new TextDecoder().decode(directory.buffer.slice(nameAt, extraAt)).replaceAll("\\", "/");
    const member = {
      name,
      isEncrypted: Boolean(directory.getUint16(at + 8, true) & ENCRYPTED_FLAG),
      method: directory.getUint16(at + 10, true),
      isLink: directory.getUint32(at + 38, true) >>> 28 === LINK_TYPE,
      ...readExtent(directory, at, extraAt, commentAt),
    };
    files.set(name, Object.assign(() => openMember(zip, member), { isLink: member.isLink }));
    at = commentAt + directory.getUint16(at + 32, true);
  }
  return files;
}

async function findDirectory(zip) {
  const tail = await readView(zip, Math.max(0, zip.size - LONGEST_TAIL), LONGEST_TAIL);
  let at = tail.byteLength - END_RECORD_BYTES;
  // Running off the start throws, as it should for a file that is no zip.
  while (tail.getUint32(at, true) !== END_RECORD) at--;
  let size = tail.getUint32(at + 12, true);
  let start = tail.getUint32(at + 16, true);
  const at64 = at - 76;
  if (at64 >= 0 && tail.getUint32(at64, true) === END_RECORD_64) {
    size = Number(tail.getBigUint64(at64 + 40, true));
    start = Number(tail.getBigUint64(at64 + 48, true));
  }
  if (size > MAX_DIRECTORY_BYTES) throw new Refusal("tooLarge", zip.name);
  return readView(zip, start, size);
}

// Returns where a member starts, and its packed size.
function readExtent(directory, at, extraAt, extraEnd) {
  // The unpacked size, the packed size and the start, in the order of the Zip64 field.
  const numbers = [24, 20, 42].map((offset) => directory.getUint32(at + offset, true));
  for (let field = extraAt; field + 4 <= extraEnd; field += 4 + directory.getUint16(field + 2, true)) {
    if (directory.getUint16(field, true) !== 1) continue;
    let next = field + 4;
    for (const [position, number] of numbers.entries()) {
      if (number !== IN_ZIP64) continue;
      numbers[position] = Number(directory.getBigUint64(next, true));
      next += 8;
    }
  }
  return { packedBytes: numbers[1], start: numbers[2] };
}

async function openMember(zip, member) {
  if (member.isEncrypted || ![STORED, DEFLATED].includes(member.method)) throw new Refusal("damaged", zip.name);
  const header = await readView(zip, member.start, LOCAL_HEADER_BYTES);
  if (header.getUint32(0, true) !== LOCAL_HEADER) throw new Refusal("damaged", zip.name);
  const start = member.start + LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const stream = zip.slice(start, start + member.packedBytes).stream();
  return member.method === STORED ? stream : stream.pipeThrough(new DecompressionStream("deflate-raw"));
}

async function readView(blob, start, length) {
  return new DataView(await blob.slice(start, start + length).arrayBuffer());
}

// Packs a map from paths to texts.
export async function writeZip(texts) {
  const members = [];
  const directory = [];
  let start = 0;
  for (const [path, text] of texts) {
    const name = new TextEncoder().encode(path);
    const content = new TextEncoder().encode(text);
    // A gzip stream is the deflated bytes between a header of 10 bytes and the CRC-32 and size that a zip needs too.
    const stream = new Response(content).body.pipeThrough(new CompressionStream("gzip"));
    const gzip = await new Response(stream).arrayBuffer();
    const packed = gzip.slice(10, -8);
    const checksum = gzip.slice(-8, -4);
    const versionToDate = uint16(20, UTF8_FLAG, DEFLATED, 0, 0x21);
    const shared = [versionToDate, checksum, uint32(packed.byteLength, content.length), uint16(name.length, 0)];
    members.push(uint32(LOCAL_HEADER), ...shared, name, packed);
    directory.push(uint32(DIRECTORY_HEADER), uint16(20), ...shared, uint16(0, 0, 0), uint32(0, start), name);
    start += LOCAL_HEADER_BYTES + name.length + packed.byteLength;
  }
  const directoryBytes = new Blob(directory).size;
  const end = [uint32(END_RECORD), uint16(0, 0, texts.size, texts.size), uint32(directoryBytes, start), uint16(0)];
  return new Blob([...members, ...directory, ...end]);
}

// A zip's numbers are little-endian, as typed arrays are on every machine with a browser.
const uint16 = (...numbers) => Uint16Array.from(numbers);
const uint32 = (...numbers) => Uint32Array.from(numbers);
