import { parseRun } from '../../core/run/schema.ts'
import recorded from '../core/report/run-v1.json'

/** Eight sprites under `none`, `two-draw` and `one-pass`, on two phones, as version 1 wrote them. */
export function recordedRun() {
  return parseRun(structuredClone(recorded))
}

export const HOSTILE_NAME = '=1+1</script><img src=x onerror="document.title=1"> | *é* [a](b) @lead #7'
