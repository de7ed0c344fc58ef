/** Holds the built-in scenes to the pictures in test/goldens, which `npm run goldens` renews. */
import { decode } from 'fast-png'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Image } from '../../core/base/image.ts'
import { GOLDEN_ENVIRONMENT, GOLDEN_SCENES, goldenArguments } from '../../scripts/golden-scenes.ts'
import { shadowbench } from '../support/command.ts'
import { difference } from '../support/compositor.ts'
import { folderWith } from '../support/fixtures.ts'

/** Another release of SwiftShader may round otherwise, and move a few pixels on edges. */
const TOLERANCE = { levels: 3, share: 0.002 }

const shareUnlike = (a: string, b: string) =>
  difference(decode(readFileSync(a)) as Image, decode(readFileSync(b)) as Image, TOLERANCE.levels).share

test.each(GOLDEN_SCENES)('$preset looks as it did', async (scene) => {
  const at = folderWith({})
  const { status, stderr } = await shadowbench(goldenArguments(scene, at()), { env: GOLDEN_ENVIRONMENT })
  expect(status, stderr).toBe(0)
  for (const drawn of scene.techniques) {
    const matches = scene.techniques.filter(
      (golden) => shareUnlike(at(`${drawn}.png`), `test/goldens/${scene.preset}/${golden}.png`) <= TOLERANCE.share,
    )
    // The tolerance is tight enough to tell each technique from the others.
    expect(matches).toEqual([drawn])
  }
})
