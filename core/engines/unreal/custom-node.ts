import { fillTemplate, inLanguage } from '../shared/code.ts'
import template from './templates/custom-node.hlsl?raw'

/** `functions` and `body` are GLSL, and `body` returns the node's output. */
export function customNode(id: string, functions: string[], body: string[]): string {
  const names = functions.map((code) => /(\w+)\(/.exec(code)![1])
  const calls = new RegExp(`\\b(${names.join('|')})\\(`, 'g')
  return fillTemplate(template, {
    id,
    functions: inLanguage('hlsl', functions.join('\n\n')),
    body: inLanguage('hlsl', body.join('\n').replace(calls, 'maths.$1(')),
  })
}
