"""The maps of the Tiled editor. Its readers on PyPI need every tileset and unpack without limit, so none is used."""
