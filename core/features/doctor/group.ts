/** Findings that differ only in their subject, as one entry for people to read. */
import type { Finding } from '../../base/finding.ts'

export interface FindingGroup extends Omit<Finding, 'subject'> {
  subjects: string[]
}

/** Groups are in order of first appearance. A group's patch merges those of all its findings. */
export function groupFindings(findings: Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>()
  for (const { subject, fix, ...rest } of findings) {
    const key = JSON.stringify([rest.code, rest.severity, rest.message, fix?.text])
    if (!groups.has(key)) groups.set(key, { ...rest, subjects: [], ...(fix && { fix: { text: fix.text } }) })
    const group = groups.get(key)!
    group.subjects.push(subject)
    if (fix?.patch) Object.assign((group.fix!.patch ??= {}), fix.patch)
  }
  return [...groups.values()]
}
