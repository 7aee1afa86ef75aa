"""The Japanese trace of the sample is fixed byte for byte. Its digest pins it where the reference file is absent."""

from hashlib import sha256

from support.helpers import run

DIGEST = "05eefbd6806f23068cb8e996df49dab239cc0605eb0df3ef57948d8a55f07393"


def test_the_japanese_trace_of_the_sample_never_changes():
    assert sha256(run("trace", "--lang", "ja", "maps/sample.txt").out.encode()).hexdigest() == DIGEST
