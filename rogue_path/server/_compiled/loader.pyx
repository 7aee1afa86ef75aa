# cython: language_level=3
include "../../formats/athena/_compiled/scanner.py"
include "../../formats/athena/_compiled/script_text.py"
include "headers.py"
include "script_loader.py"
