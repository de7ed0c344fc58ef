/** The page that a phone opens. */
import { render } from 'preact'
import { messageOf } from '../../core/base/errors.ts'
import type { ProjectMessage } from '../../core/features/api/messages.ts'
import { measuredCases } from '../../core/features/phone/cases.ts'
import { MAX_TEXT_LENGTH, type PhoneReport } from '../../core/features/phone/messages.ts'
import { tierParams } from '../../core/run/cases.ts'
import type { Project } from '../../core/run/frame-planner.ts'
import { fetchProject, get, post } from '../api.ts'
import { Executor } from '../gl/executor.ts'
import { deviceOf } from './device.ts'
import { measurePhone } from './measure.ts'
import { Failed, Loading, Ready, Results, Running, type Delivery } from './screens.tsx'

const root = document.querySelector('main')!

/** The results stay on the screen even if the network has gone, and can be sent again. */
async function deliver(project: Project, report: PhoneReport): Promise<void> {
  const cases = measuredCases(project.preset, report.cases)
  const show = (delivery: Delivery): void =>
    render(
      <Results
        cases={cases}
        report={report}
        screen={tierParams(project.preset).screen}
        delivery={delivery}
        onRetry={() => void deliver(project, report)}
      />,
      root,
    )
  show('sending')
  show(
    await post('report', report).then<Delivery, Delivery>(
      () => 'sent',
      () => 'unsent',
    ),
  )
}

async function measure(executor: Executor, project: Project, name: string): Promise<void> {
  const times = await measurePhone(executor, project, (progress) => {
    render(<Running {...progress} />, root)
    // A brief Wi-Fi dropout must not fail the run.
    post('progress', progress).catch(() => {})
  })
  await deliver(project, { device: deviceOf(executor, name), ...times })
}

function fail(error: unknown): void {
  const message = messageOf(error).slice(0, MAX_TEXT_LENGTH)
  render(<Failed message={message} />, root)
  post('failure', { message }).catch(() => {})
}

/** A failure before Start is not sent, so that the link stays valid for a reload or for another browser. */
async function open(): Promise<void> {
  render(<Loading />, root)
  const executor = new Executor(document.createElement('canvas'))
  const project = await fetchProject(await get<ProjectMessage>('project'))
  const start = (name: string): void => void measure(executor, project, name).catch(fail)
  render(<Ready preset={project.preset} renderer={executor.host.renderer} onStart={start} />, root)
}

open().catch((error: unknown) => render(<Failed message={messageOf(error)} />, root))
