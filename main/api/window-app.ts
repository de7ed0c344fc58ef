/** Serves the window, which opens projects through it. */
import { zValidator } from '@hono/zod-validator'
import { unzipSync } from 'fflate'
import { Hono, type Context } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import type { ProjectMessage } from '../../core/api/messages.ts'
import { gpuProfileSchema } from '../../core/cost/profile.ts'
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/formats/limits.ts'
import { inWorker } from '../import/in-worker.ts'
import { phoneRoutes } from '../phone/routes.ts'
import { ProfileStore } from '../store/profiles.ts'
import { pageApp, Shelf } from './base.ts'
import { Openings } from './openings.ts'
import { partsOf, save, type SaveDialogs } from './save.ts'

export interface WindowRequest {
  appFolder: string
  /** What to open first, relative to `folder`. */
  inputs: string[]
  folder: string
  /** The system's open dialog, where there is one. It gives no paths if it is cancelled. */
  choose?: (what: 'files' | 'folder') => Promise<string[]>
  saveDialogs?: SaveDialogs
}

const openSchema = z.object({ inputs: z.array(z.string().min(1)).min(1) })
const dialogSchema = z.object({ what: z.enum(['files', 'folder']) })

export function windowApp({ appFolder, inputs, folder, choose, saveDialogs }: WindowRequest): Hono {
  const shelf = new Shelf()
  const openings = new Openings()
  const profiles = new ProfileStore()

  async function open(c: Context, names: string[], from = folder): Promise<ProjectMessage> {
    const opening = openings.of(c.req.query('opening') ?? '')
    const { text, bytes } = await inWorker(
      { task: 'open', request: { inputs: names, folder: from, appFolder } },
      { signal: opening.controller.signal, onProgress: (progress) => (opening.progress = progress) },
    )
    return shelf.publish({ text, byteLength: bytes.length, spans: [{ offset: 0, bytes }] })
  }

  /** A browser tells a page no paths, so it sends the files, each under its path within what was dropped. */
  async function openUploads(c: Context): Promise<ProjectMessage> {
    const files = [...(await c.req.formData())] as [string, File][]
    const copy = await mkdtemp(join(tmpdir(), 'shadowbench-'))
    try {
      const roots = new Set<string>()
      for (const [name, file] of files) {
        const parts = partsOf(name)
        await mkdir(dirname(join(copy, ...parts)), { recursive: true })
        await writeFile(join(copy, ...parts), new Uint8Array(await file.arrayBuffer()))
        roots.add(join(copy, parts[0]))
      }
      return await open(c, [...roots], copy)
    } finally {
      await rm(copy, { recursive: true, force: true })
    }
  }

  const tooLarge = (): never => {
    throw new InputError(`the files come to more than ${LIMITS.totalBytes / 2 ** 20} MiB`)
  }
  const routes = new Hono()
    .route('/phone', phoneRoutes(appFolder))
    .get('/profiles', async (c) => c.json(await profiles.list()))
    .post('/profiles', zValidator('json', gpuProfileSchema), async (c) =>
      c.json(await profiles.keep(c.req.valid('json'))),
    )
    .post('/profiles/:id/delete', async (c) => c.json(await profiles.remove(c.req.param('id'))))
    .post('/open-first', async (c) => c.json(await open(c, inputs.length > 0 ? inputs : ['sprites'])))
    .post('/open', zValidator('json', openSchema), async (c) => c.json(await open(c, c.req.valid('json').inputs)))
    .get('/opening/:id', (c) => c.json(openings.of(c.req.param('id')).progress))
    .post('/opening/:id/cancel', (c) => {
      openings.of(c.req.param('id')).controller.abort()
      return c.json(null)
    })
  if (saveDialogs) {
    routes.post('/save', async (c) => {
      const entries = Object.entries(unzipSync(new Uint8Array(await c.req.arrayBuffer())))
      const files = entries.map(([name, content]) => ({ name, content }))
      return c.json(await save(files, c.req.query('name') ?? '', saveDialogs))
    })
  }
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
  return pageApp(appFolder, shelf, routes)
}
