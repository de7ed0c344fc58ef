import type { Command } from 'commander'
import { within } from '../../core/base/errors.ts'
import { formatBytes } from '../../core/base/units.ts'
import { engineOf, ENGINES } from '../../core/engines/engines.ts'
import { sizeShadowMap } from '../../core/engines/map-sizes.ts'
import { parseVramRequest, VRAM_KEYS } from '../../core/engines/vram.ts'
import { assignment, valueOf, type SettingOptions } from './settings.ts'
import { paragraph, print, printJson } from './terminal.ts'

const HELP = `
Keys:
${Object.entries(VRAM_KEYS)
  .map(([key, help]) => `  ${key.padEnd(18)}${help}`)
  .join('\n')}

Example:
  shadowbench vram --set engine=unity-urp --set light=directional --set resolution=2048 --set cascades=2`

export function addVram(program: Command): void {
  program
    .command('vram')
    .description("estimate one light's shadow map in one engine, with the working; needs no GPU")
    .option('--set <key=value>', 'describe the light; may repeat', assignment)
    .option('--json', 'print JSON')
    .addHelpText('after', HELP)
    .action(({ set = [], json }: SettingOptions & { json?: boolean }) => {
      const given = Object.fromEntries(set.map(([key, text]) => [key, valueOf(text, false)]))
      const request = within('--set', () => parseVramRequest(given))
      const map = sizeShadowMap(request)
      if (json) return printJson(map)
      const { width, height, faces, bytes, working, shrunk } = map
      const factors = [
        width,
        height,
        ...(faces > 1 ? [faces] : []),
        `${engineOf(request).maps.bytesPerTexel(request.depthBits)} bytes`,
      ]
      const lines = [
        paragraph(`${ENGINES[request.engine].title}, ${request.light} light: ${formatBytes(bytes)}, estimated`),
        paragraph(working, '  '),
        paragraph(`${factors.join(' × ')} = ${bytes.toLocaleString('en')} bytes, without the driver's overhead`, '  '),
        ...(shrunk ? [paragraph('The engine shrinks this map without a warning.', '! ')] : []),
      ]
      print(lines.join('\n'))
    })
}
