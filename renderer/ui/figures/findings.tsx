import type { VNode } from 'preact'
import { lookOf } from '../../../core/charts/techniques.ts'
import type { Finding } from '../../../core/finding.ts'
import type { Run } from '../../../core/run/run.ts'
import { Icon } from '../icon.tsx'

interface FindingsProps {
  run: Run
  /** Absent where settings cannot be changed, so that every fix is only words. */
  onFix?: (patch: Record<string, unknown>) => void
}

/** Warnings come first, and among equals those that one click puts right. */
function urgencyOf({ severity, fix }: Finding): number {
  return (severity === 'warning' ? 2 : 0) + (fix?.patch ? 1 : 0)
}

/** A remedy that several findings in a row share is given once, after the last. */
function about(subject: string, findings: Finding[]): Finding[] {
  return findings
    .filter((finding) => finding.subject === subject)
    .map((finding, index, all) =>
      finding.fix?.text === all.at(index + 1)?.fix?.text ? { ...finding, fix: undefined } : finding,
    )
}

function Subject({ run, subject }: { run: Run; subject: string }): VNode {
  const result = run.results.find(({ id }) => id === subject)
  if (!result) return <h3>{subject}</h3>
  const { title, color } = lookOf(run.preset.scene, result.technique)
  return (
    <h3 style={{ '--technique': color }}>
      {title} <span class="swatch" />
    </h3>
  )
}

function FindingItem({ finding, onFix }: Pick<FindingsProps, 'onFix'> & { finding: Finding }): VNode {
  const { severity, message, fix } = finding
  const patch = fix?.patch
  return (
    <li class={`finding ${severity}`}>
      <span role="img" aria-label={severity === 'warning' ? 'Warning' : 'Note'}>
        <Icon name={severity} />
      </span>
      <div>
        <p>{message}</p>
        {fix &&
          (patch && onFix ? (
            <button type="button" class="button fix" onClick={() => onFix(patch)}>
              {fix.text}
            </button>
          ) : (
            <p class="quiet">{fix.text}</p>
          ))}
      </div>
    </li>
  )
}

export function Findings({ run, onFix }: FindingsProps): VNode {
  const warnings = run.findings.filter(({ severity }) => severity === 'warning')
  const notes = run.findings.filter(({ severity }) => severity === 'info')
  const sorted = run.findings.toSorted((a, b) => urgencyOf(b) - urgencyOf(a))
  const counted = (some: Finding[], noun: string): string[] =>
    some.length === 0 ? [] : [`${some.length} ${noun}${some.length === 1 ? '' : 's'}`]
  return (
    <>
      <header class="heading">
        <h2>Findings</h2>
        <span class="subject">{[...counted(warnings, 'warning'), ...counted(notes, 'note')].join(', ')}</span>
      </header>
      {run.findings.length === 0 ? (
        <p class="placeholder">Nothing to report.</p>
      ) : (
        <div class="scroll" tabIndex={0}>
          {[...new Set(sorted.map(({ subject }) => subject))].map((subject) => (
            <div key={subject}>
              <Subject run={run} subject={subject} />
              <ul>
                {about(subject, sorted).map((finding, index) => (
                  <FindingItem key={index} finding={finding} onFix={onFix} />
                ))}
              </ul>
            </div>
          ))}
        </div>
      )}
    </>
  )
}
