/** The ways in which the window opens a project and saves files. Each rejects with a message for the user. */
import { InputError } from '../core/base/errors.ts'
import { fileBytes, zipOf } from '../core/base/file-bytes.ts'
import { LIMITS } from '../core/base/limits.ts'
import { baseName } from '../core/base/names.ts'
import type { OutputFile } from '../core/base/output-file.ts'
import type {
  OnOpenProgress,
  OpenedProject,
  OpenProgress,
  ProjectMessage,
  ProjectScene,
} from '../core/features/api/messages.ts'
import { OPEN_EXTENSIONS } from '../core/formats/extensions.ts'
import type { BuiltInName } from '../core/preset/built-in.ts'
import type { Preset } from '../core/preset/preset.ts'
import { fetchProject, get, post } from './api.ts'

/** Electron's preload. In a browser there is none, and files are sent in place of their paths. */
const bridge = (window as { shadowbench?: { pathOf(file: File): string } }).shadowbench

export const knowsPaths = bridge !== undefined

type UploadedFile = [path: string, file: File]

export interface OpenOptions {
  /** Stops the work. The promise then rejects with the signal's reason. */
  signal?: AbortSignal
  onProgress?: OnOpenProgress
  /** Reads the files as a backdrop, or as the garden's plant and ground. */
  as?: 'backdrop' | 'garden'
}

const POLL_MS = 100
const DOWNLOAD_LIFE_MS = 600_000
/** The share of the progress bar for reading the files. The rest is for fetching the result. */
const READING_SHARE = 0.85

/** Null if a dialog was cancelled. */
async function request(
  path: string,
  body: object,
  { signal, onProgress, as }: OpenOptions,
): Promise<OpenedProject | null> {
  const id = crypto.randomUUID()
  let isReading = true
  const cancel = (): void => void post(`opening/${id}/cancel`).catch(() => {})
  const poll = async (): Promise<void> => {
    // The request itself reports a failure.
    const progress = await get<OpenProgress | null>(`opening/${id}`).catch(() => null)
    if (!isReading) return
    if (progress) onProgress?.({ ...progress, fraction: progress.fraction * READING_SHARE })
    setTimeout(poll, POLL_MS)
  }
  signal?.addEventListener('abort', cancel)
  if (onProgress) setTimeout(poll, POLL_MS)
  const message = await post<ProjectMessage | null>(`${path}?opening=${id}&as=${as ?? ''}`, body, signal).finally(
    () => {
      isReading = false
      signal?.removeEventListener('abort', cancel)
    },
  )
  const onFetched = (fraction: number): void =>
    onProgress?.({ stage: 'Loading the scene', fraction: READING_SHARE + fraction * (1 - READING_SHARE) })
  return message && fetchProject(message, signal, onFetched)
}

async function open(path: string, body: object, options: OpenOptions): Promise<OpenedProject> {
  return (await request(path, body, options))!
}

async function openUploads(uploads: UploadedFile[], options: OpenOptions): Promise<OpenedProject> {
  if (uploads.length === 0) throw new InputError('There is no file in what was given.')
  const form = new FormData()
  for (const [path, file] of uploads) form.append(path, file)
  return open('open-uploads', form, options)
}

/** The folders that Unity generates beside `ProjectSettings`, which come to gigabytes. */
const UNITY_CACHES = ['Library', 'Temp', 'Logs', 'obj']
const UNITY_SETTINGS = 'ProjectSettings'

/** The files of a picked folder, without its Git history and Unity's caches. */
function withoutCaches(uploads: UploadedFile[]): UploadedFile[] {
  const roots = uploads.flatMap(([path]) => {
    const at = path.indexOf(`/${UNITY_SETTINGS}/`)
    return at < 0 ? [] : path.slice(0, at)
  })
  const caches = [...new Set(roots)].flatMap((root) => UNITY_CACHES.map((name) => `${root}/${name}/`))
  return uploads.filter(([path]) => !path.includes('/.git/') && !caches.some((cache) => path.startsWith(cache)))
}

async function collect(entry: FileSystemEntry, uploads: UploadedFile[]): Promise<void> {
  if (uploads.length > LIMITS.folderEntries) {
    throw new InputError(`The folder holds more than ${LIMITS.folderEntries} files; open the one with the art.`)
  }
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    uploads.push([entry.fullPath.slice(1), file])
    return
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const children: FileSystemEntry[] = []
  // A reader gives a hundred entries at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (more.length === 0) break
    children.push(...more)
  }
  const skipped = children.some(({ name }) => name === UNITY_SETTINGS) ? UNITY_CACHES : []
  for (const child of children) {
    if (!child.name.startsWith('.') && !skipped.includes(child.name)) await collect(child, uploads)
  }
}

export function pickFiles(what: 'files' | 'folder', extensions = OPEN_EXTENSIONS): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: what === 'folder',
    accept: extensions.map((extension) => `.${extension}`).join(),
  })
  return new Promise((resolve) => {
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve([...input.files!]))
    input.click()
  })
}

/** What the app was started with, or else the last state, or else the built-in sprites. */
export function firstProject(options: OpenOptions = {}): Promise<OpenedProject> {
  return open('open-first', {}, options)
}

export function openBuiltIn(name: BuiltInName, options: OpenOptions = {}): Promise<OpenedProject> {
  return open('open', { inputs: [name] }, options)
}

export function openPaths(inputs: string[], options: OpenOptions = {}): Promise<OpenedProject> {
  return open('open', { inputs }, options)
}

/** A scene of the open level's project. `uploaded` says that a browser sent that project. */
interface SceneRef {
  path: string
  uploaded: boolean
}

export function scenesBeside(scene: SceneRef, signal: AbortSignal): Promise<ProjectScene[]> {
  return post('scenes', scene, signal)
}

export function openLevel(scene: SceneRef, options: OpenOptions): Promise<OpenedProject> {
  return open('open-scene', scene, options)
}

/** The preset, with its files as they are on disk now. */
export function reopen(preset: Preset, options: OpenOptions = {}): Promise<OpenedProject> {
  return open('reopen', preset, options)
}

/** Null if the user cancels. Only macOS has one dialog for both files and folders. */
export async function openDialog(
  what: 'files' | 'folder' = 'files',
  options: OpenOptions = {},
): Promise<OpenedProject | null> {
  if (bridge) return request('open-dialog', { what }, options)
  const files = await pickFiles(what)
  return files.length > 0
    ? openUploads(withoutCaches(files.map((file) => [file.webkitRelativePath || file.name, file])), options)
    : null
}

/** Call this during the drop event: a transfer is emptied after it. */
export async function openDropped(transfer: DataTransfer, options: OpenOptions = {}): Promise<OpenedProject> {
  const items = [...transfer.items].filter(({ kind }) => kind === 'file')
  const dropped = items.map((item) => ({ file: item.getAsFile()!, entry: item.webkitGetAsEntry() }))
  if (bridge) {
    const inputs = dropped.map(({ file }) => bridge.pathOf(file)).filter(Boolean)
    if (inputs.length === 0) throw new InputError('Drop files or folders from a disk.')
    return openPaths(inputs, options)
  }
  const uploads: UploadedFile[] = []
  for (const { file, entry } of dropped) {
    if (entry?.isDirectory) await collect(entry, uploads)
    else uploads.push([file.name, file])
  }
  return openUploads(uploads, options)
}

function download(name: string, bytes: string | Uint8Array): string {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  // The browser may still be asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS)
  return name
}

/**
 * One file is offered under its own name. Several become the folder `suggestedName`, or in a browser a zip of that
 * name. Resolves to where they went, or to null if the user cancels.
 */
export async function saveFiles(files: OutputFile[], suggestedName: string): Promise<string | null> {
  if (!bridge && files.length === 1) return download(baseName(files[0].name), fileBytes(files[0]))
  return saveZip(zipOf(files), suggestedName)
}

/** Like `saveFiles`, for files that are zipped already. */
export async function saveZip(zip: Uint8Array<ArrayBuffer>, suggestedName: string): Promise<string | null> {
  if (!bridge) return download(`${suggestedName}.zip`, zip)
  return post(`save?name=${encodeURIComponent(suggestedName)}`, zip.buffer)
}
