/** Parameter paths and their new values. */
export type Patch = Record<string, unknown>

/** Something the user should know about their art, their settings or a figure. */
export interface Finding {
  /** Stable, for scripts: `atlas-repadded`. */
  code: string
  /** A warning means that a picture is wrong or a figure is weak. */
  severity: 'info' | 'warning'
  /** The file, frame or technique concerned. */
  subject: string
  message: string
  /** For `not-drawn`: how many of what, such as `18 particle systems`. The verdict lists these. */
  tally?: { count: number; noun: string }
  /** What to do. Where a change of settings does it, `patch` is that change. */
  fix?: { text: string; patch?: Patch }
}
