/** Requests to the main process. Addresses are relative, since in a browser the page's own holds the token. */
import { unpack } from '../core/base/packed-buffers.ts'
import {
  errorOf,
  PIECE_BYTES,
  type Failure,
  type OpenedProject,
  type ProjectMessage,
} from '../core/features/api/messages.ts'

async function send(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    init?.signal?.throwIfAborted()
    throw new Error('Shadowbench is no longer running behind this page.')
  })
  if (response.ok) return response
  const failure = (await response.json().catch(() => null)) as Failure | null
  throw failure?.message ? errorOf(failure) : new Error(`${path}: ${response.status} ${response.statusText}`)
}

export async function get<Reply>(path: string): Promise<Reply> {
  return (await send(path)).json() as Promise<Reply>
}

function sendBody(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const init =
    body instanceof ArrayBuffer || body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
  return send(path, { method: 'POST', signal, ...init })
}

export async function post<Reply>(path: string, body: object = {}, signal?: AbortSignal): Promise<Reply> {
  return (await sendBody(path, body, signal)).json() as Promise<Reply>
}

export async function postForBytes(path: string, body: object): Promise<Uint8Array> {
  return new Uint8Array(await (await sendBody(path, body)).arrayBuffer())
}

export async function fetchProject(
  { id, text, byteLength }: ProjectMessage,
  signal?: AbortSignal,
  onProgress?: (fraction: number) => void,
): Promise<OpenedProject> {
  const bytes = new Uint8Array(byteLength)
  for (let offset = 0; offset < byteLength; offset += PIECE_BYTES) {
    onProgress?.(offset / byteLength)
    const response = await send(`arrays/${id}/${offset / PIECE_BYTES}`, { signal })
    bytes.set(new Uint8Array(await response.arrayBuffer()), offset)
  }
  signal?.throwIfAborted()
  return unpack(text, bytes.buffer)
}
