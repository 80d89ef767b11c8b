/** Unpacks data whose size is known beforehand, and stops as soon as it proves larger. */
import { Gunzip, Unzlib } from "fflate";
import { Decompress as Unzstd } from "fzstd";
import { reasonFor } from "./files.js";

export const COMPRESSIONS = ["zlib", "gzip", "zstd"] as const;
export type Compression = (typeof COMPRESSIONS)[number];

/** Deflate grows at most 1,032 times, so one slice overshoots by 8 MB at worst. */
const SLICE = 8192;
/** The zstd decoder moves its whole window after each block. */
const MOST_ZSTD_BYTES_MOVED = 32 * 1024 * 1024 * 1024;

/** Exactly `size` bytes, or an error that says what is wrong with the data. */
export function decompress(packed: Uint8Array, compression: Compression, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const take = (piece: Uint8Array): void => {
    if (length + piece.length > size) throw tooLarge(size);
    bytes.set(piece, length);
    length += piece.length;
  };
  try {
    if (compression === "zstd") new Unzstd(take).push(boundZstdFrame(packed, size), true);
    else {
      const stream = compression === "zlib" ? new Unzlib(take) : new Gunzip(take);
      for (let at = 0; at < packed.length; at += SLICE) {
        stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
      }
    }
    if (length < size) throw new Error(`it unpacks to ${length} bytes, and its cells need ${size}`);
    if (!checksumHolds(packed, compression, bytes)) throw new Error("its checksum is wrong");
  } catch (error) {
    throw new Error(`the ${compression} data is damaged: ${reasonFor(error)}`);
  }
  return bytes;
}

function tooLarge(size: number): Error {
  return new Error(`it is too large, and decompresses past the limit of ${size} bytes that its cells need`);
}

/**
 * The decoder makes room for whatever window a header asks for, up to 2 GB. This returns the one frame with a window
 * no larger than `size` bytes can use (RFC 8878, section 3.1.1).
 */
function boundZstdFrame(packed: Uint8Array, size: number): Uint8Array {
  const frame = packed.slice();
  const numberAt = (at: number, length: number): number =>
    frame.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (numberAt(0, 4) !== 0xfd2fb528) throw new Error("it has no zstd header");
  const flags = frame[4];
  const hasWindow = (flags & 0x20) === 0;
  const sizeAt = (hasWindow ? 6 : 5) + [0, 1, 2, 4][flags & 3];
  const sizeLength = [hasWindow ? 0 : 1, 2, 4, 8][flags >> 6];
  if (numberAt(sizeAt, sizeLength) > size) throw tooLarge(size);
  if (hasWindow) frame[5] = Math.min(frame[5], Math.max(0, 22 - Math.clz32(size)) << 3);
  const window = hasWindow ? 1024 << (frame[5] >> 3) : size;

  let at = sizeAt + sizeLength;
  for (let blocks = 1, last = false; !last; blocks++) {
    if (at + 3 > frame.length) throw new Error("it is cut short");
    if (blocks * window > MOST_ZSTD_BYTES_MOVED) throw tooLarge(size);
    const header = numberAt(at, 3);
    const isRun = (header & 6) === 2;
    at += 3 + (isRun ? 1 : header >> 3);
    last = (header & 1) === 1;
  }
  if (at + (flags & 4) !== frame.length) throw new Error("it is cut short, or goes on past its end");
  return frame;
}

/** fflate skips checksums, and one wrong bit would otherwise read as another map. Tiled writes none with zstd. */
function checksumHolds(packed: Uint8Array, compression: Compression, bytes: Uint8Array): boolean {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  if (compression === "zlib") return view.getInt32(packed.length - 4) === adler32(bytes);
  return compression === "zstd" || view.getInt32(packed.length - 8, true) === crc32(bytes);
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; low %= 65521, high %= 65521) {
    // The sums stay small integers for this many bytes.
    for (const end = Math.min(bytes.length, at + 2048); at < end; at++) {
      low += bytes[at];
      high += low;
    }
  }
  return (high << 16) | low;
}

let crcTable: Int32Array | undefined;

function crc32(bytes: Uint8Array): number {
  crcTable ??= Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  const table = crcTable;
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = table[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}
