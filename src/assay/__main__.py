"""`python -m assay`."""

import sys

if __name__ == "__main__":
    # `-m` puts the current folder first on the path, where the audited code could stand in for a module of ours.
    if not sys.flags.safe_path:
        del sys.path[0]

    from assay.cli import main

    main()
