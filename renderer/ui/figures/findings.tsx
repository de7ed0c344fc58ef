import type { VNode } from 'preact'
import type { Finding } from '../../../core/base/finding.ts'
import { formatCount } from '../../../core/base/units.ts'
import { legendOf } from '../../../core/features/charts/legend.ts'
import { groupFindings, type FindingGroup } from '../../../core/features/doctor/group.ts'
import { techniqueOf } from '../../../core/preset/scene-kinds.ts'
import type { Run } from '../../../core/run/run.ts'
import type { Result } from '../../../core/scene/result.ts'
import type { SceneName } from '../../../core/scenes/scene.ts'
import { Icon } from '../widgets/icon.tsx'

interface FindingsProps {
  run: Run
  /** The doctor's findings for the chosen phone. */
  diagnoses: Finding[]
  /** The id of the recommended result. */
  best: string | null
  /** Absent where settings cannot be changed. Fixes are then shown as text, without a button. */
  onFix?: (patch: Record<string, unknown>) => void
  /** Gives a function that selects the subject in the window, if it can be selected. */
  revealerOf?: (subject: string) => (() => void) | undefined
}

/** The findings under one heading. */
interface Topic {
  subjects: string[]
  result?: Result
  findings: Omit<Finding, 'subject'>[]
}

const NAMES_SHOWN = 3
const TIMING = 'timing'

function warns({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity === 'warning'
}

/**
 * The scene's warnings come first, since they apply to every technique. The recommended technique's findings follow.
 */
function rankOf({ subjects, result, findings }: Topic, scene: SceneName, best: string | null): number {
  if (!result) return subjects[0] === TIMING ? 4 : findings.some(warns) ? 0 : 3
  if (result.id === best) return 1
  return techniqueOf(scene, result.technique).hasKnownFaults ? 6 : findings.some(warns) ? 2 : 5
}

/** Warnings come first, and among equals those that one click puts right. */
function urgencyOf(finding: Omit<Finding, 'subject'>): number {
  return (warns(finding) ? 2 : 0) + (finding.fix?.patch ? 1 : 0)
}

function topicsOf({ run, diagnoses, best }: FindingsProps): Topic[] {
  const isOfResult = ({ subject }: Finding): boolean => run.results.some(({ id }) => id === subject)
  const bySubjects = new Map<string, FindingGroup[]>()
  for (const group of groupFindings([...diagnoses, ...run.findings.filter((finding) => !isOfResult(finding))])) {
    const key = JSON.stringify(group.subjects)
    bySubjects.set(key, [...(bySubjects.get(key) ?? []), group])
  }
  const topics: Topic[] = [
    ...[...bySubjects.values()].map((findings) => ({ subjects: findings[0].subjects, findings })),
    ...run.results.map((result) => ({
      subjects: [result.id],
      result,
      findings: run.findings.filter(({ subject }) => subject === result.id),
    })),
  ]
  return topics
    .filter(({ findings }) => findings.length > 0)
    .map((topic) => ({ ...topic, findings: topic.findings.toSorted((a, b) => urgencyOf(b) - urgencyOf(a)) }))
    .sort((a, b) => rankOf(a, run.preset.scene, best) - rankOf(b, run.preset.scene, best))
}

function Heading({ run, revealerOf, topic: { subjects, result } }: FindingsProps & { topic: Topic }): VNode {
  if (result) {
    const { title, color } = legendOf(run.preset, result)
    return (
      <h3 style={{ '--technique': color }}>
        {title} <span class="swatch" />
      </h3>
    )
  }
  const nameOf = (subject: string): VNode | string => {
    const reveal = revealerOf?.(subject)
    if (!reveal) return subject === TIMING ? 'Timing' : subject
    return (
      <button type="button" class="link" title="Show its settings" onClick={reveal}>
        {subject}
      </button>
    )
  }
  const more = subjects.length - NAMES_SHOWN
  return (
    <h3>
      {subjects.slice(0, NAMES_SHOWN).map((subject, index) => [index > 0 && ', ', nameOf(subject)])}
      {more > 0 && ` and ${formatCount(more)} more`}
    </h3>
  )
}

interface FindingItemProps extends Pick<FindingsProps, 'onFix'> {
  finding: Omit<Finding, 'subject'>
  /** The finding's subject, for use where no heading shows it. */
  about?: string
}

export function FindingItem({ finding, about, onFix }: FindingItemProps): VNode {
  const { severity, message, fix } = finding
  const patch = fix?.patch
  return (
    <li class={`finding ${severity}`}>
      <span role="img" aria-label={severity === 'warning' ? 'Warning' : 'Note'}>
        <Icon name={severity} />
      </span>
      <div>
        <p>
          {about && <b>{about}: </b>}
          {message}
        </p>
        {fix &&
          (patch && onFix ? (
            <button
              type="button"
              class="button fix"
              title="Change the settings so. Undo takes it back."
              onClick={() => onFix(patch)}
            >
              {fix.text}
            </button>
          ) : (
            <p class="quiet">{fix.text}</p>
          ))}
      </div>
    </li>
  )
}

export function Findings(props: FindingsProps): VNode {
  const topics = topicsOf(props)
  const all = topics.flatMap(({ findings }) => findings)
  const warnings = all.filter(warns).length
  const counted = (count: number, noun: string): string[] =>
    count === 0 ? [] : [`${count} ${noun}${count === 1 ? '' : 's'}`]
  return (
    <>
      <header class="heading">
        <h2>Findings</h2>
        <span class="subject">
          {[...counted(warnings, 'warning'), ...counted(all.length - warnings, 'note')].join(', ')}
        </span>
      </header>
      {all.length === 0 ? (
        <p class="placeholder">Nothing to report.</p>
      ) : (
        <div class="scroll" tabIndex={0}>
          {topics.map((topic, place) => (
            <div key={place}>
              <Heading {...props} topic={topic} />
              <ul>
                {topic.findings.map((finding, index, own) => {
                  // A fix that consecutive findings share is shown once, after the last of them.
                  const repeats = JSON.stringify(finding.fix) === JSON.stringify(own.at(index + 1)?.fix)
                  return (
                    <FindingItem
                      key={index}
                      finding={repeats ? { ...finding, fix: undefined } : finding}
                      onFix={props.onFix}
                    />
                  )
                })}
              </ul>
            </div>
          ))}
        </div>
      )}
    </>
  )
}
