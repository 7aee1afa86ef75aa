// The page's answers. All were worked out when it was written, and the scripts only show them.

export function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

export const data = await unpack(document.getElementById("data").textContent).json();

/** A list by place gives each place as its gap from the one before. */
export function* placed(values) {
  let place = 0;
  for (const [gap, value] of values) {
    place += gap;
    yield [place, value];
  }
}
