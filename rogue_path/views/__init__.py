"""Results as text, records and pictures. Only `terminal`, `picture` and the tables load rich, numpy or Pillow."""
