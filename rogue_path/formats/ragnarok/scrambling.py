"""How an archive hides names and entries: blocks of eight bytes go through one round of DES, with no key."""

BLOCK = 8
_HEAD_BLOCKS = 20
_SHUFFLED_EVERY = 7
_SHUFFLE = (3, 4, 6, 0, 1, 2, 5)
_TRADED = bytes.fromhex("002b 0168 4877 60ff 6c80 b9c0 ebfe")
_TRADE = bytes.maketrans(_TRADED[::2] + _TRADED[1::2], _TRADED[1::2] + _TRADED[::2])
_SWAP_HALVES = bytes((value << 4 | value >> 4) & 255 for value in range(256))

# The standard's S-boxes, in four rows of sixteen, and its permutation P.
_BOXES = (
    "e4d12fb83a6c5907 0f74e2d1a6cb9538 41e8d62bfc973a50 fc8249175b3ea06d",
    "f18e6b34972dc05a 3d47f28ec01a69b5 0e7ba4d158c6932f d8a13f42b67c05e9",
    "a09e63f51dc7b428 d709346a285ecbf1 d6498f30b12c5ae7 1ad069874fe3b52c",
    "7de3069a1285bc4f d8b56f03472c1ae9 a690cb7df13e5284 3f06a1d8945bc72e",
    "2c417ab6853fd0e9 eb2c47d150fa3986 421bad78f9c5630e b8c71e2d6f09a453",
    "c1af92680d34e75b af427c9561de0b38 9ef528c3704a1db6 432c95fabe17608d",
    "4b2ef08d3c975a61 d0b7491ae35c2f86 14bdc37eaf680592 6bd814a7950fe23c",
    "d2846fb1a93e50c7 1fd8a374c56b0e92 7b419ce206adf358 21e74a8dfc90356b",
)
_P = (16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10,
      2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25)  # fmt: skip


def unscramble_names(data: bytes) -> bytes:
    return one_round(data.translate(_SWAP_HALVES))


def unscramble_head(data: bytes) -> bytes:
    head = min(len(data) // BLOCK, _HEAD_BLOCKS) * BLOCK
    return one_round(data[:head]) + data[head:]


def unscramble_mixed(data: bytes, packed_size: int) -> bytes:
    """After the head, blocks go through the round at one interval, and those between are shuffled at another."""
    plain = bytearray(unscramble_head(data))
    later, period = range(_HEAD_BLOCKS * BLOCK, len(data) - BLOCK + 1, BLOCK), _interval(packed_size) * BLOCK
    rounded = [at for at in later if at % period == 0]
    blocks = one_round(b"".join(data[at : at + BLOCK] for at in rounded))
    for number, at in enumerate(rounded):
        plain[at : at + BLOCK] = blocks[number * BLOCK : (number + 1) * BLOCK]
    for at in [at for at in later if at % period][_SHUFFLED_EVERY::_SHUFFLED_EVERY]:
        plain[at : at + BLOCK] = [*(data[at + place] for place in _SHUFFLE), _TRADE[data[at + BLOCK - 1]]]
    return bytes(plain)


def _interval(packed_size: int) -> int:
    digits = len(str(packed_size))
    return 1 if digits < 3 else digits + (1 if digits < 5 else 9 if digits < 7 else 15)


def one_round(data: bytes) -> bytes:
    """Put whole blocks through one round of DES, which undoes itself.

    All blocks are worked on at once: a column is one byte of each, as a long number.
    """
    count = len(data) // BLOCK
    columns = [int.from_bytes(data[byte::BLOCK]) for byte in range(BLOCK)]
    ones = int.from_bytes(b"\1" * count)
    right = [columns[byte] >> shift & ones for byte, shift in map(_place_in_right_half, range(32))]
    for box, rows in enumerate(_BOXES):
        six_bits = sum(right[(4 * box - 1 + bit) % 32] << 5 - bit for bit in range(6))
        four_bits = int.from_bytes(six_bits.to_bytes(count).translate(_as_table(rows)))
        for bit in range(4):
            byte, shift = _place_in_right_half(_P.index(4 * box + bit + 1))
            columns[byte] ^= (four_bits >> 3 - bit & ones) << shift - 1  # the left half's bit is the next lower
    plain = bytearray(len(data))
    for byte, column in enumerate(columns):
        plain[byte::BLOCK] = column.to_bytes(count)
    return bytes(plain)


def _place_in_right_half(bit: int) -> tuple[int, int]:
    """The byte of a block that the initial permutation takes this bit from, and its shift there."""
    return 7 - bit % 8, 7 - bit // 8 * 2


def _as_table(box: str) -> bytes:
    """The outer two of six bits choose the row, and the inner four the column."""
    rows = box.split()
    return bytes(int(rows[bits >> 4 & 2 | bits & 1][bits >> 1 & 15], 16) for bits in range(64)).ljust(256)
