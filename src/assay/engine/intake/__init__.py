"""From a tree on disk to IR: discover, decode, lower in workers, cache. `scan.scan` is the way in."""
