export const wasmUrl = () => new URL('../../../build/wasm/carom.wasm', import.meta.url);

export async function compile(url: URL | string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  // Streaming is quicker, but needs a media type that not every host gives.
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
