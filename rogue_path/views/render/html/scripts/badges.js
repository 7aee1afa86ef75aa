// Where pieces and labels are drawn, so that none covers another. badges.py does the same for still pictures.

import { data } from "./data.js";
import { clamp } from "./dom.js";

// Cells whose size has a fraction may seem to overlap by a rounding error.
const TOUCHING = 0.01;

/** Gives the badges in view that have room, each with the point `x`, `y` of its centre, and whether all have. */
export function layOutBadges(board, view) {
  const [[left, top], [right, bottom]] = [view.pointAt(0, 0), view.pointAt(board.width, board.height)];
  const placed = [];

  function put([place, label, fill], [across, down]) {
    const isMoved = across !== 0 || down !== 0;
    const [[ownX, ownY], [ownWidth, ownHeight]] = [view.pointOf(place), measures(label, view.size)];
    const [width, height] = measures(label, isMoved ? 0 : view.size);
    const x = clamp(
      ownX + across * ((ownWidth + width) / 2 + data.style.movedGap),
      left + width / 2,
      right - width / 2,
    );
    const y = clamp(
      ownY + down * ((ownHeight + height) / 2 + data.style.movedGap),
      top + height / 2,
      bottom - height / 2,
    );
    const isFree = !placed.some((other) => covers(other, [x, y], width - TOUCHING, height - TOUCHING));
    if (isFree) placed.push({ place, label, fill, x, y, width, height, isMoved });
    return isFree;
  }

  const wanted = [...board.frame.pieces.map((place) => [place]), ...board.frame.labels];
  const crowded = wanted.filter((badge) => view.shows(badge[0]) && !put(badge, [0, 0]));
  const moved = crowded
    .slice(0, data.style.mostMoved)
    .filter((badge) => data.style.moves.some((move) => put(badge, move)));
  return { placed, isWhole: moved.length === crowded.length };
}

/** Whether a badge covers a point, or any of a rectangle centred there. */
export function covers(badge, [x, y], width = 0, height = 0) {
  return Math.abs(badge.x - x) < (badge.width + width) / 2 && Math.abs(badge.y - y) < (badge.height + height) / 2;
}

/** The width and height of a label, or with none of a piece, among cells of this size. */
function measures(label, size) {
  const { legibleFrom, pieceSide, labelSide, letterWidth } = data.style;
  if (!label) return size >= legibleFrom ? [size, size] : [pieceSide, pieceSide];
  return [Math.max(size, labelSide, letterWidth * label.length), Math.max(size, labelSide)];
}
