"""`rogue-path` and `python -m rogue_path`."""

import gc
import os


def run() -> None:
    # Start-up is most of a small job. Collecting during imports, BLAS's threads and the tear-down are all waste.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from rogue_path.cli.main import main

        status = main()
    except KeyboardInterrupt:
        status = 130
    os._exit(status)


if __name__ == "__main__":
    run()
