import type { VNode } from 'preact'
import type { Table } from '../../core/features/report/tables.ts'
import { KindTag } from '../ui/widgets/kind-tag.tsx'

/** A narrow cell breaks between a time and its range, and not inside either. */
function unbroken(cell: string): string {
  return cell.replace(/\d ms|\(\S+ to \S+\)/g, (part) => part.replaceAll(' ', '\u00a0'))
}

export function TableView({ table: { title, kind, columns, rows } }: { table: Table }): VNode {
  return (
    <table class="figures-table">
      <caption>
        {title} {kind && <KindTag kind={kind} />}
      </caption>
      <thead>
        <tr>
          {columns.map((column, place) => (
            <th key={place} scope="col">
              {column.title} {column.kind && <KindTag kind={column.kind} />}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([head, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{head}</th>
            {cells.map((cell, place) => (
              <td key={place} data-word={/^(better|worse|tie|Fits|Over)$/.test(cell) ? cell : undefined}>
                {unbroken(cell)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
