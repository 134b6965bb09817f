"""The clgb program, which comes inside the package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and clgb would inherit that
    os.execv(Path(__file__).parent / "bin/clgb", ["clgb", *sys.argv[1:]])


if __name__ == "__main__":
    main()
