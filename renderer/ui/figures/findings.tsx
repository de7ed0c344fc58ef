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

function FindingItem({ finding, run, onFix }: FindingsProps & { finding: Finding }): VNode {
  const { severity, subject, message, fix } = finding
  const result = run.results.find(({ id }) => id === subject)
  const look = result && lookOf(run.preset.scene, result.technique)
  const patch = fix?.patch
  return (
    <li class={`finding ${severity}`}>
      <span role="img" aria-label={severity === 'warning' ? 'Warning' : 'Note'}>
        <Icon name={severity} />
      </span>
      <div>
        <p>
          <strong style={{ color: look?.color }}>{look?.title ?? subject}</strong> {message}
        </p>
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
        <ul class="scroll" tabIndex={0}>
          {[...warnings, ...notes].map((finding, index) => (
            <FindingItem key={index} finding={finding} run={run} onFix={onFix} />
          ))}
        </ul>
      )}
    </>
  )
}
