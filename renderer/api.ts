/** Requests to the main process. Addresses are relative, since in a browser the page's own holds the token. */
import { errorOf, PIECE_BYTES, type Failure, type OpenedProject, type ProjectMessage } from '../core/api/messages.ts'
import { blankImage } from '../core/scene/image.ts'

async function send(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error('Shadowbench is no longer running behind this page.')
  })
  if (response.ok) return response
  const failure = (await response.json().catch(() => null)) as Failure | null
  throw failure?.message ? errorOf(failure) : new Error(`${path}: ${response.status} ${response.statusText}`)
}

export async function get<Reply>(path: string): Promise<Reply> {
  return (await send(path)).json() as Promise<Reply>
}

export async function post<Reply>(path: string, body: object = {}): Promise<Reply> {
  const init =
    body instanceof ArrayBuffer || body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
  return (await send(path, { method: 'POST', ...init })).json() as Promise<Reply>
}

export async function withPixels({ id, art, ...project }: ProjectMessage): Promise<OpenedProject> {
  if (!art) return { ...project, art }
  const pages = art.pages.map(async ({ width, height, ...page }, index) => {
    const image = blankImage({ width, height })
    for (let piece = 0; piece * PIECE_BYTES < image.data.length; piece++) {
      const response = await send(`art/${id}/${index}/${piece}`)
      image.data.set(new Uint8Array(await response.arrayBuffer()), piece * PIECE_BYTES)
    }
    return { ...page, image }
  })
  return { ...project, art: { ...art, pages: await Promise.all(pages) } }
}
