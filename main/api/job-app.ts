/** Serves one comparison to a hidden page, and collects what the page finds. */
import { zValidator } from '@hono/zod-validator'
import { Hono } from 'hono'
import { z } from 'zod'
import { errorOf, type JobMessage, type OpenedProject, type Progress } from '../../core/api/messages.ts'
import type { Run } from '../../core/run/run.ts'
import { ArtShelf, pageApp } from './base.ts'

export interface JobRequest {
  appFolder: string
  /** Still loading, so that the browser can start meanwhile. */
  project: Promise<OpenedProject>
  timing: boolean
  pictures: boolean
  onProgress(progress: Progress): void
}

export interface JobOutcome {
  run: Run
  /** PNG files, by technique. */
  pictures: Map<string, Uint8Array>
}

const progressSchema = z.object({ stage: z.enum(['counting', 'timing']), fraction: z.number() })
const failureSchema = z.object({ name: z.string(), message: z.string() })

export function jobApp(request: JobRequest): { app: Hono; started: Promise<void>; outcome: Promise<JobOutcome> } {
  const shelf = new ArtShelf()
  const pictures = new Map<string, Uint8Array>()
  const routes = new Hono()
  const started = new Promise<void>((resolve) => {
    routes.get('/job', async (c) => {
      resolve()
      const job: JobMessage = {
        project: shelf.publish(await request.project),
        timing: request.timing,
        pictures: request.pictures,
      }
      return c.json(job)
    })
  })
  const outcome = new Promise<JobOutcome>((resolve, reject) => {
    request.project.catch(reject)
    routes
      .post('/job/progress', zValidator('json', progressSchema), (c) => {
        request.onProgress(c.req.valid('json'))
        return c.json(null)
      })
      .post('/job/pictures/:technique', async (c) => {
        pictures.set(c.req.param('technique'), new Uint8Array(await c.req.arrayBuffer()))
        return c.json(null)
      })
      .post('/job/run', async (c) => {
        resolve({ run: await c.req.json<Run>(), pictures })
        return c.json(null)
      })
      .post('/job/failure', zValidator('json', failureSchema), (c) => {
        reject(errorOf(c.req.valid('json')))
        return c.json(null)
      })
  })
  return { app: pageApp(request.appFolder, shelf, routes), started, outcome }
}
