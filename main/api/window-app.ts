/** Serves the window. */
import { zValidator } from '@hono/zod-validator'
import { unzipSync } from 'fflate'
import { Hono } from 'hono'
import { z } from 'zod'
import { gpuProfileSchema } from '../../core/cost/profile.ts'
import { parsePreset } from '../../core/preset/preset.ts'
import { phoneRoutes } from '../phone/routes.ts'
import type { PrintPdf } from '../report.ts'
import { ProfileStore } from '../store/profiles.ts'
import { libraryRoutes } from './library.ts'
import { openRoutes, type OpenDialog } from './open-routes.ts'
import { ArrayStore, pageApp } from './page-app.ts'
import { reportRoutes } from './report-routes.ts'
import { save, type SaveDialogs } from './save.ts'
import { Uploads } from './uploads.ts'
import type { WindowSession } from './window-session.ts'

export interface WindowRequest {
  appFolder: string
  windowSession: WindowSession
  printPdf: PrintPdf
  choose?: OpenDialog
  saveDialogs?: SaveDialogs
}

const stateSchema = z.object({ preset: z.unknown().transform((value) => parsePreset(value)), uploaded: z.boolean() })

export function windowApp({ appFolder, windowSession, printPdf, choose, saveDialogs }: WindowRequest): Hono {
  const { folder } = windowSession
  const shelf = new ArrayStore()
  const uploads = new Uploads()
  const profiles = new ProfileStore(windowSession.notify)
  const routes = new Hono()
    .route('/', openRoutes(appFolder, windowSession, shelf, uploads, choose))
    .route('/phone', phoneRoutes(appFolder))
    .route('/', reportRoutes(windowSession, printPdf, saveDialogs))
    .route('/library', libraryRoutes(windowSession, uploads, saveDialogs))
    .get('/profiles', (c) => c.json(profiles.list()))
    .post('/profiles', zValidator('json', gpuProfileSchema), (c) => c.json(profiles.keep(c.req.valid('json'))))
    .post('/profiles/:id/delete', (c) => c.json(profiles.remove(c.req.param('id'))))
    .post('/state', zValidator('json', stateSchema), (c) => {
      windowSession.keep(c.req.valid('json'))
      return c.json(null)
    })
    .get('/events', () => windowSession.events.listen())
  if (saveDialogs) {
    routes.post('/save', async (c) => {
      const entries = Object.entries(unzipSync(new Uint8Array(await c.req.arrayBuffer())))
      const files = entries.map(([name, content]) => ({ name, content }))
      return c.json(await save(files, c.req.query('name') ?? '', saveDialogs, windowSession.openFiles(), folder))
    })
  }
  return pageApp(appFolder, shelf, routes)
}
