export type Bytes = Uint8Array<ArrayBuffer>;
/** By name. */
export type Files = Map<string, Bytes>;

export const toBytes = (text: string): Bytes => new TextEncoder().encode(text);
export const toText = (bytes: Bytes): string => new TextDecoder().decode(bytes);

export function sameBytes(one: Bytes | undefined, other: Bytes): boolean {
  return one?.length === other.length && one.every((byte, i) => byte === other[i]);
}

/** Undefined unless the bytes are plain UTF-8, so that editing them would lose nothing. */
export function asPlainText(bytes: Bytes): string | undefined {
  const text = toText(bytes);
  return /[\0\uFFFD]/.test(text) ? undefined : text;
}

export const toBase64 = (bytes: Bytes): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const fromBase64 = (text: string): Bytes => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
