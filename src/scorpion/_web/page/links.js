// Deals and replays as links. The code follows the hash, so it never reaches a host.

export function linkTo(fragment) {
  return `${location.origin}${location.pathname}${fragment}`;
}

/** The kind and the code in a link or its hash, or null. */
export function readLink(text) {
  const found = /#(deal|replay)=(.*)/s.exec(text);
  return found && { kind: found[1], code: found[2] };
}
