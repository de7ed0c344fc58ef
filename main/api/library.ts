/** Routes for the user's preset library, and for saving a preset as a bundle or as JSON. */
import { Hono, type Context } from 'hono'
import { dirname, resolve } from 'node:path'
import { presetText, refsOf } from '../../core/preset/file.ts'
import { fileStemOf } from '../../core/preset/library.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'
import { checkOutputs, writeOutput } from '../disk/write.ts'
import { rebased } from '../paths.ts'
import { packPreset } from '../store/presets-pack.ts'
import { PresetStore } from '../store/presets.ts'
import type { SaveDialogs } from './save.ts'
import type { Uploads } from './uploads.ts'
import type { WindowSession } from './window-session.ts'

async function presetIn(c: Context): Promise<Preset> {
  return parsePreset(await c.req.json())
}

export function libraryRoutes(
  windowSession: Pick<WindowSession, 'folder' | 'openFiles'>,
  uploads: Uploads,
  dialogs?: SaveDialogs,
): Hono {
  const { folder } = windowSession
  const store = new PresetStore(folder)
  try {
    store.purge()
  } catch {
    // An unreadable file might refer to any of the stored art, so none is purged.
  }
  const routes = new Hono()
    .get('/', async (c) => c.json(await store.list()))
    .post('/keep', async (c) => {
      const preset = await presetIn(c)
      return c.json(await uploads.withArtOf(preset, (scratch) => store.keep(preset, c.req.query('id'), scratch)))
    })
    .post('/delete', (c) => {
      store.remove(c.req.query('id') ?? '')
      return c.json(null)
    })
    .post('/restore', (c) => {
      store.restore(c.req.query('id') ?? '')
      return c.json(null)
    })
    .post('/pack', async (c) => {
      const preset = await presetIn(c)
      const zip = await uploads.withArtOf(preset, (scratch) => packPreset(preset, scratch ?? folder))
      return c.body(zip as Uint8Array<ArrayBuffer>)
    })
  if (!dialogs) return routes
  // The main process writes this file, since its relative paths depend on where it is saved.
  return routes.post('/save-json', async (c) => {
    const preset = await presetIn(c)
    const path = await dialogs.file(`${fileStemOf(preset.name)}.preset.json`)
    if (!path) return c.json(null)
    const art = refsOf(preset).map((ref) => resolve(folder, ref.path))
    checkOutputs([path], [...art, ...windowSession.openFiles()], true)
    writeOutput(path, presetText(rebased(preset, folder, dirname(path))))
    return c.json(path)
  })
}
