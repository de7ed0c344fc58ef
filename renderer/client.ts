/** The ways in which the window opens a project. Each rejects with a message for the user. */
import type { OpenedProject, ProjectMessage } from '../core/api/messages.ts'
import { InputError } from '../core/errors.ts'
import { ART_EXTENSIONS } from '../core/formats/extensions.ts'
import { LIMITS } from '../core/formats/limits.ts'
import type { SceneName } from '../core/scene/kinds.ts'
import { post, withPixels } from './api.ts'

/** Electron's preload. In a browser there is none, and files are sent in place of their paths. */
const bridge = (window as { shadowbench?: { pathOf(file: File): string } }).shadowbench

type Upload = [path: string, file: File]

async function open(path: string, body?: object): Promise<OpenedProject> {
  return withPixels(await post<ProjectMessage>(path, body))
}

function openUploads(uploads: Upload[]): Promise<OpenedProject> {
  if (uploads.length === 0) throw new InputError('There is no file in what was given.')
  const form = new FormData()
  for (const [path, file] of uploads) form.append(path, file)
  return open('open-uploads', form)
}

async function collect(entry: FileSystemEntry, uploads: Upload[]): Promise<void> {
  if (uploads.length > LIMITS.folderEntries) {
    throw new InputError(`The folder holds more than ${LIMITS.folderEntries} files; open the one with the art.`)
  }
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    uploads.push([entry.fullPath.slice(1), file])
    return
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  // A reader gives a hundred entries at a time.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (children.length === 0) return
    for (const child of children) if (!child.name.startsWith('.')) await collect(child, uploads)
  }
}

function pickFiles(what: 'files' | 'folder'): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: what === 'folder',
    accept: ART_EXTENSIONS.map((extension) => `.${extension}`).join(),
  })
  return new Promise((resolve) => {
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve([...input.files!]))
    input.click()
  })
}

/** What the app was started with, or else the built-in sprites. */
export function firstProject(): Promise<OpenedProject> {
  return open('open-first')
}

export function openBuiltIn(name: SceneName): Promise<OpenedProject> {
  return open('open', { inputs: [name] })
}

/** Null if the user cancels. Only macOS has one dialog for both files and folders. */
export async function openDialog(what: 'files' | 'folder' = 'files'): Promise<OpenedProject | null> {
  if (bridge) {
    const message = await post<ProjectMessage | null>('open-dialog', { what })
    return message && withPixels(message)
  }
  const files = await pickFiles(what)
  return files.length > 0 ? openUploads(files.map((file) => [file.webkitRelativePath || file.name, file])) : null
}

/** Call this during the drop event: a transfer is emptied after it. */
export async function openDropped(transfer: DataTransfer): Promise<OpenedProject> {
  const items = [...transfer.items].filter(({ kind }) => kind === 'file')
  const dropped = items.map((item) => ({ file: item.getAsFile()!, entry: item.webkitGetAsEntry() }))
  if (bridge) {
    const inputs = dropped.map(({ file }) => bridge.pathOf(file)).filter(Boolean)
    if (inputs.length === 0) throw new InputError('Drop files or folders from a disk.')
    return open('open', { inputs })
  }
  const uploads: Upload[] = []
  for (const { file, entry } of dropped) {
    if (entry?.isDirectory) await collect(entry, uploads)
    else uploads.push([file.name, file])
  }
  return openUploads(uploads)
}
