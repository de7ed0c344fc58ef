import type { Command } from 'commander'
import { basename } from 'node:path'
import { hasAlpha } from '../../core/scene/image.ts'
import { importArt } from '../import/art.ts'
import { findingsBlock, paragraph, print, printJson, table } from './terminal.ts'

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('say what an image, an atlas or a folder holds; needs no GPU')
    .argument('<file...>', 'an image, an atlas descriptor, several images or a folder')
    .option('--json', 'print JSON')
    .action(async (paths: string[], { json }: { json?: boolean }) => {
      const { atlas, kind, format, findings } = await importArt(paths)
      const images = atlas.pages.map(({ name, image }) => ({
        name,
        width: image.width,
        height: image.height,
        hasAlpha: hasAlpha(image),
      }))
      const words = images.map(
        ({ width, height, ...image }) => `${width}×${height}, ${image.hasAlpha ? 'with alpha' : 'opaque'}`,
      )
      if (kind === 'image') {
        if (json) return printJson({ kind, format, ...images[0], findings })
        return print(paragraph(`${basename(paths[0])}: ${format} image, ${words[0]}`), findingsBlock(findings))
      }
      const { frames, animations } = atlas
      if (json)
        return printJson({
          kind,
          format,
          sprites: frames.length,
          pages: images.length,
          images,
          frames,
          animations,
          findings,
        })
      const rows = frames.map(({ name, page, rect, sourceSize, rotation }) => [
        name,
        `${sourceSize.width}×${sourceSize.height}`,
        `${images[page].name} at ${rect.x},${rect.y}`,
        [rect.width * rect.height < sourceSize.width * sourceSize.height && 'trimmed', rotation !== 'none' && 'rotated']
          .filter(Boolean)
          .join(', '),
      ])
      print(
        [
          paragraph(
            `${atlas.name}: ${format} atlas, ${plural(frames.length, 'sprite')} on ${plural(images.length, 'page')}`,
          ),
          ...images.map(({ name }, i) => paragraph(`${name}: ${words[i]}`, '  ')),
        ].join('\n'),
        table(['frame', 'size', 'stored', ''], rows),
        findingsBlock(findings),
      )
    })
}
