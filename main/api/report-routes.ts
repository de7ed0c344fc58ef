/** The window's reports, and its history of runs. */
import { zValidator } from '@hono/zod-validator'
import { Hono } from 'hono'
import { dirname, join, parse } from 'node:path'
import { z } from 'zod'
import { REPORT_FORMATS } from '../../core/features/report/record.ts'
import { slugOf } from '../../core/run/cases.ts'
import { parseRun } from '../../core/run/schema.ts'
import { checkOutputs, writeOutput } from '../disk/write.ts'
import { reportContent, runFrom, type PrintPdf } from '../report.ts'
import { dataFolder } from '../store/folder.ts'
import { RunStore, snapshotSchema } from '../store/runs.ts'
import type { SaveDialogs } from './save.ts'
import type { WindowSession } from './window-session.ts'

const reportSchema = z.object({
  format: z.enum(REPORT_FORMATS),
  name: z.string(),
  run: z.unknown(),
  page: z.string().optional(),
})

export function reportRoutes(windowSession: WindowSession, printPdf: PrintPdf, dialogs?: SaveDialogs): Hono {
  const store = new RunStore(windowSession.notify, join(dataFolder(), 'runs'))
  return new Hono()
    .get('/runs', (c) => c.json(store.list()))
    .post('/runs', zValidator('json', snapshotSchema), (c) => c.json(store.keep(c.req.valid('json'))))
    .get('/runs/:id{[\\w-]+}', (c) => c.json(store.read(c.req.param('id'))))
    .post('/runs/:id{[\\w-]+}/delete', (c) => {
      store.remove(c.req.param('id'))
      return c.json(store.list())
    })
    .post('/report', zValidator('json', reportSchema), async (c) => {
      const { format, ...report } = c.req.valid('json')
      const run = parseRun(report.run)
      const fileName = `${slugOf(`${parse(report.name).name} shadows`)}.${format}`
      const contentIn = (to: string): Promise<string | Uint8Array> =>
        reportContent(format, { ...report, run: runFrom(format, run, windowSession.folder, to) }, printPdf)
      // A browser downloads it, and does not say where to.
      if (!dialogs)
        return c.json({ fileName, base64: Buffer.from(await contentIn(windowSession.folder)).toString('base64') })
      const path = await dialogs.file(fileName)
      if (!path) return c.json(null)
      checkOutputs([path], windowSession.openFiles(), true)
      writeOutput(path, await contentIn(dirname(path)))
      return c.json({ path })
    })
}
