/** The routes with which the window opens a project. */
import { zValidator } from '@hono/zod-validator'
import { Hono, type Context } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { z } from 'zod'
import { InputError, messageOf } from '../../core/base/errors.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { pack, unpack } from '../../core/base/packed-buffers.ts'
import { MIB } from '../../core/base/units.ts'
import type { OpenedProject, ProjectMessage, ProjectScene } from '../../core/features/api/messages.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'
import { byName } from '../import/files.ts'
import { inWorker } from '../import/in-worker.ts'
import type { OpenRequest } from '../import/project.ts'
import { settingsSources } from '../import/settings/sources.ts'
import { PresetStore } from '../store/presets.ts'
import { OpenRequestTracker } from './open-requests.ts'
import type { ArrayStore } from './page-app.ts'
import { onDisk, type Upload, type Uploads } from './uploads.ts'
import type { OpenScene, WindowSession } from './window-session.ts'

/** The system's open dialog. It gives no paths if it is cancelled. */
export type OpenDialog = (what: 'files' | 'folder') => Promise<string[]>

const openSchema = z.object({ inputs: z.array(z.string().min(1)).min(1) })
const sceneSchema = z.object({ path: z.string().min(1), uploaded: z.boolean() })
const dialogSchema = z.object({ what: z.enum(['files', 'folder']) })

function requestFor(names: string[], as?: string): Pick<OpenRequest, 'inputs' | 'backdrop'> {
  // A dialog lists the models of a plant's growth stages in no useful order.
  if (as === 'garden') return { inputs: ['garden', ...[...names].sort(byName)] }
  if (as !== 'backdrop') return { inputs: names }
  if (names.length > 1) throw new InputError(`A backdrop is one image, and ${names.length} files were given.`)
  return { inputs: ['sprites'], backdrop: names[0] }
}

export function openRoutes(
  appFolder: string,
  windowSession: WindowSession,
  shelf: ArrayStore,
  uploads: Uploads,
  choose?: OpenDialog,
): Hono {
  const { folder } = windowSession
  const openings = new OpenRequestTracker()

  async function open(c: Context, names: string[], from = folder, preset?: Preset): Promise<ProjectMessage> {
    const opening = openings.of(c.req.query('opening') ?? '')
    const as = c.req.query('as')
    const { text, bytes } = await inWorker(
      { task: 'open', request: { ...requestFor(names, as), folder: from, appFolder, preset } },
      { signal: opening.controller.signal, onProgress: (progress) => (opening.progress = progress) },
    )
    windowSession.noteOpened(from === folder && !as ? names : [])
    const project = unpack<OpenedProject>(text, bytes.buffer)
    const sources = await settingsSources(project.preset, from)
    // `JSON.stringify` calls a Buffer's `toJSON` before `pack` sees it, so the bytes must be a plain Uint8Array.
    const settings = sources.map((source) => ({ ...source, bytes: new Uint8Array(source.bytes) }))
    return shelf.publish(pack({ ...project, settings, ...(from !== folder && { uploaded: true }) }), bytes.buffer)
  }

  function withArtOf<Value>(
    { preset, uploaded }: OpenScene,
    work: (scratch?: string) => Promise<Value>,
  ): Promise<Value> {
    return uploaded ? uploads.withArtOf(preset, work) : work()
  }

  /** Saves the settings of a scene that cannot be reopened to the library, before the built-in scene replaces them. */
  async function saveAsRecovered(scene: OpenScene): Promise<void> {
    const preset = { ...scene.preset, name: `Recovered ${new Date().toLocaleString('sv').slice(0, -3)}` }
    await withArtOf(scene, (scratch) => new PresetStore(folder).keep(preset, undefined, scratch)).then(
      () => windowSession.notify(`Its settings are under Presets, as "${preset.name}".`),
      (error: unknown) => windowSession.notify(`Its settings could not be kept: ${messageOf(error)}.`),
    )
    windowSession.forgetScene()
  }

  /** Opens the files from the command line, or else the last session's scene, or else the built-in sprites. */
  async function openFirst(c: Context): Promise<ProjectMessage> {
    if (windowSession.given.length > 0) return open(c, windowSession.given)
    const last = windowSession.lastScene()
    try {
      if (last && !windowSession.sceneCrashesPage)
        return await withArtOf(last, (scratch) => open(c, [], scratch, last.preset))
    } catch (error) {
      if ((error as Error).name === 'AbortError') throw error
      windowSession.notify(
        `Your last scene could not be opened again, so this is the built-in one. ${messageOf(error)}.`,
      )
    }
    if (last) await saveAsRecovered(last)
    return open(c, ['sprites'])
  }

  async function openUploads(c: Context): Promise<ProjectMessage> {
    const upload = [...(await c.req.formData())] as Upload
    const message = await onDisk(upload, (copy, roots) => open(c, roots, copy))
    uploads.keep(upload)
    return message
  }

  /** `work` gets the folder that the path of a level's scene starts from. */
  function inProjectOf<Value>(
    { path, uploaded }: z.infer<typeof sceneSchema>,
    work: (from: string) => Promise<Value>,
  ): Promise<Value> {
    return uploaded ? uploads.withArtOf({ inputs: [{ path }] }, (scratch = folder) => work(scratch)) : work(folder)
  }

  async function scenesBeside(path: string, from: string): Promise<ProjectScene[]> {
    const { text, bytes } = await inWorker({ task: 'scenes', request: { inputs: [path], folder: from, appFolder } })
    return unpack(text, bytes.buffer)
  }

  const tooLarge = (): never => {
    throw new InputError(`the files come to more than ${LIMITS.totalBytes / MIB} MiB`)
  }
  const routes = new Hono()
    .post('/open-first', async (c) => c.json(await openFirst(c)))
    .post('/reopen', async (c) => c.json(await open(c, [], folder, parsePreset(await c.req.json()))))
    .post('/open', zValidator('json', openSchema), async (c) => c.json(await open(c, c.req.valid('json').inputs)))
    .post('/scenes', zValidator('json', sceneSchema), async (c) => {
      const scene = c.req.valid('json')
      return c.json(await inProjectOf(scene, (from) => scenesBeside(scene.path, from)))
    })
    .post('/open-scene', zValidator('json', sceneSchema), async (c) => {
      const scene = c.req.valid('json')
      return c.json(await inProjectOf(scene, (from) => open(c, [scene.path], from)))
    })
    .get('/opening/:id', (c) => c.json(openings.of(c.req.param('id')).progress))
    .post('/opening/:id/cancel', (c) => {
      openings.of(c.req.param('id')).controller.abort()
      return c.json(null)
    })
  if (choose) {
    routes.post('/open-dialog', zValidator('json', dialogSchema), async (c) => {
      const paths = await choose(c.req.valid('json').what)
      return c.json(paths.length > 0 ? await open(c, paths) : null)
    })
  } else {
    routes.post('/open-uploads', bodyLimit({ maxSize: LIMITS.totalBytes, onError: tooLarge }), async (c) =>
      c.json(await openUploads(c)),
    )
  }
  return routes
}
