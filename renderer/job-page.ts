/** The hidden page in which a command's task runs. */
import { failureOf, type Progress, type Task, type TaskResults } from '../core/api/messages.ts'
import type { Run } from '../core/run/run.ts'
import type { Image } from '../core/scene/image.ts'
import { fetchProject, get, post } from './api.ts'
import { calibrate } from './calibrate-job.ts'
import { Executor } from './gl/executor.ts'
import { measureOnPhone } from './phone-client.ts'
import { opaquePng } from './png.ts'
import { runJob } from './run-job.ts'
import { tuneEach } from './tune-job.ts'

/** A command is cancelled by closing its page. */
const { signal } = new AbortController()

function report({ stage, fraction }: Progress): void {
  void post('job/progress', { stage, fraction })
}

async function compare(executor: Executor, task: Extract<Task, { kind: 'compare' }>): Promise<Run> {
  const pictures = new Map<string, Image>()
  const keep = (id: string, picture: Image): void => void pictures.set(id, picture)
  const onPicture = task.pictures || task.report ? keep : undefined
  const project = await fetchProject(task.project)
  const run = await runJob(executor, { project, timing: task.timing, looks: task.looks, onPicture }, signal, report)
  // Encoded last, so that nothing else runs while frames are timed.
  const files = task.pictures ? [...pictures] : []
  await Promise.all(files.map(async ([id, picture]) => post(`job/pictures/${id}`, await opaquePng(picture))))
  if (task.report) {
    await post('job/progress', { stage: 'reporting', fraction: 0 })
    const { commandReport } = await import('./report/command.ts')
    await post('job/page', new TextEncoder().encode(await commandReport(project, run, pictures, task.report)).buffer)
  }
  return run
}

async function onPhone(executor: Executor, task: Extract<Task, { kind: 'phone' }>): Promise<TaskResults['phone']> {
  const project = await fetchProject(task.project)
  const run = await runJob(executor, { project, timing: false }, signal, () => {})
  return {
    run,
    phone: await measureOnPhone(
      (work) => work(executor),
      project,
      run,
      signal,
      () => {},
    ),
  }
}

async function main(): Promise<void> {
  const asked = get<Task>('job')
  const executor = new Executor(document.createElement('canvas'))
  const task = await asked
  if (task.kind === 'tune') {
    const project = await fetchProject(task.project)
    return post('job/result', await tuneEach(executor, { ...task, project }, signal, report))
  }
  if (task.kind === 'phone') return post('job/result', await onPhone(executor, task))
  await post(
    'job/result',
    await (task.kind === 'compare' ? compare(executor, task) : calibrate(executor, signal, report)),
  )
}

main().catch((error: unknown) => post('job/failure', failureOf(error)))
