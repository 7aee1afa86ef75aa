// Where pieces and labels are drawn, so that none covers another. badges.py does the same for still pictures.

import { data } from "./data.js";
import { clamp } from "./dom.js";

// Cells whose size has a fraction may seem to overlap by a rounding error.
const TOUCHING = 0.01;

/** Gives the badges in view that have room, each with the point `x`, `y` of its centre, and whether any have none. */
export function layOutBadges(board, view) {
  const placed = [];

  function put(badge, [across, down]) {
    const [ownX, ownY] = view.pointOf(badge.place);
    const [[left, top], [right, bottom]] = [view.pointAt(0, 0), view.pointAt(board.width, board.height)];
    const x = clamp(ownX + across * (badge.width + 1), left + badge.width / 2, right - badge.width / 2);
    const y = clamp(ownY + down * (badge.height + 1), top + badge.height / 2, bottom - badge.height / 2);
    const isFree = !placed.some((other) => covers(other, [x, y], badge.width - TOUCHING, badge.height - TOUCHING));
    if (isFree) placed.push({ ...badge, x, y, isMoved: across !== 0 || down !== 0 });
    return isFree;
  }

  const inView = wantedBadges(board.frame, view.size).filter(({ place }) => view.shows(place));
  const crowded = inView.filter((badge) => !put(badge, [0, 0]));
  const leftOut = crowded.filter((badge) => !data.style.moves.some((move) => put(badge, move)));
  return { placed, isWhole: leftOut.length === 0 };
}

/** Whether a badge covers a point, or any of a rectangle centred there. */
export function covers(badge, [x, y], width = 0, height = 0) {
  return Math.abs(badge.x - x) < (badge.width + width) / 2 && Math.abs(badge.y - y) < (badge.height + height) / 2;
}

function wantedBadges({ pieces, labels }, size) {
  const { legibleFrom, pieceSide, labelSide, letterWidth } = data.style;
  const side = size >= legibleFrom ? size : pieceSide;
  const height = Math.max(size, labelSide);
  const widthOf = (label) => Math.max(height, letterWidth * label.length);
  return [
    ...pieces.map((place) => ({ place, width: side, height: side })),
    ...labels.map(([place, label, fill]) => ({ place, label, fill, width: widthOf(label), height })),
  ];
}
