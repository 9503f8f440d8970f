import { assertRunSize, InputError } from '../../core/limits';
import { decodeFile } from '../../core/read/decode';
import { compareFileNames, isGzipName, isHiddenName } from '../../core/read/file-names';
import type { Source } from '../../core/read/types';
import { attempt } from '../state/toasts';

type AssertSize = (size: number) => void;

/** Stops as soon as the content is too large, because a small file can unpack to gigabytes. */
function gunzip(file: File, assertSize: AssertSize): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    assertSize((size += chunk.length));
    chunks.push(chunk);
  };
  const unpacked = file.stream().pipeThrough(new DecompressionStream('gzip'));
  return unpacked.pipeTo(new WritableStream({ write })).then(() => new Blob(chunks));
}

export async function readText(blob: Blob): Promise<string> {
  return decodeFile(new Uint8Array(await blob.arrayBuffer()));
}

export async function readFile(file: File, assertSize: AssertSize = assertRunSize): Promise<string> {
  try {
    assertSize(file.size);
    return await readText(isGzipName(file.name) ? await gunzip(file, assertSize) : file);
  } catch (error) {
    throw new InputError(`Cannot read ${file.name}: ${(error as Error).message}`);
  }
}

/** Reads the files of one run. */
export async function readFiles(files: readonly File[], assertSize: AssertSize = assertRunSize): Promise<Source[]> {
  assertSize(files.reduce((sum, { size }) => sum + size, 0));
  const sources: Source[] = [];
  let used = 0;
  for (const file of files) {
    const text = await readFile(file, (size) => assertSize(used + size));
    sources.push({ name: file.name, text });
    used += text.length;
  }
  return sources;
}

async function filesInDirectory(directory: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = directory.createReader();
  const readBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries: FileSystemEntry[] = [];
  for (let batch; (batch = await readBatch()).length > 0;) entries.push(...batch);
  const visible = entries.filter(({ name }) => !isHiddenName(name)).sort((a, b) => compareFileNames(a.name, b.name));
  return (await Promise.all(visible.map(filesInEntry))).flat();
}

async function filesInEntry(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isDirectory) return filesInDirectory(entry as FileSystemDirectoryEntry);
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [new File([file], entry.fullPath.slice(1))];
}

/** The dropped files, with each directory replaced by its files. Call it during the event, while the items exist. */
export async function transferredFiles(data: DataTransfer | null): Promise<File[]> {
  const items = [...(data?.items ?? [])].filter(({ kind }) => kind === 'file');
  const groups = items.map(async (item): Promise<File[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [file] : [];
    const files = await filesInEntry(entry);
    if (files.length === 0) throw new InputError(`The folder ${entry.name} has no files.`);
    return files;
  });
  return (await Promise.all(groups)).flat();
}

/** Shows the browser's file chooser. `onPick` is not called if the user cancels. */
export function pickFiles(amount: 'one' | 'many', onPick: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: amount === 'many' });
  input.addEventListener('change', () => attempt(() => onPick([...(input.files ?? [])])));
  input.click();
}
