/** Serves the window, which opens projects through it. */
import { zValidator } from '@hono/zod-validator'
import { Hono, type Context } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import type { ProjectMessage } from '../../core/api/messages.ts'
import { InputError } from '../../core/errors.ts'
import { LIMITS } from '../../core/formats/limits.ts'
import { inWorker } from '../import/in-worker.ts'
import { phoneRoutes } from '../phone/routes.ts'
import { pageApp, Shelf } from './base.ts'
import { Openings } from './openings.ts'

export interface WindowRequest {
  appFolder: string
  /** What to open first, relative to `folder`. */
  inputs: string[]
  folder: string
  /** The system's open dialog, where there is one. It gives no paths if it is cancelled. */
  choose?: (what: 'files' | 'folder') => Promise<string[]>
}

const openSchema = z.object({ inputs: z.array(z.string().min(1)).min(1) })
const dialogSchema = z.object({ what: z.enum(['files', 'folder']) })

export function windowApp({ appFolder, inputs, folder, choose }: WindowRequest): Hono {
  const shelf = new Shelf()
  const openings = new Openings()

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
        const parts = name.split(/[/\\]/)
        if (parts.some((part) => /^\.{0,2}$/.test(part))) throw new InputError(`${name}: this is no file name`)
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
    .post('/open-first', async (c) => c.json(await open(c, inputs.length > 0 ? inputs : ['sprites'])))
    .post('/open', zValidator('json', openSchema), async (c) => c.json(await open(c, c.req.valid('json').inputs)))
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
  return pageApp(appFolder, shelf, routes)
}
