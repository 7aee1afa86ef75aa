"""Seeded damage to a file, for the tests of every reader."""


def mutate(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        insert = rng.choice((b"", rng.randbytes(1), bytes([rng.choice(b" \t\n\r,;\"'[]{}=0129#.SMx-")]), data[:9]))
        data[at : at + rng.choice((0, 1, 1, 7, 999))] = insert
    return bytes(data)
