import os

SAMPLES = "/srv/bookshop/samples"
ERRATA = "/srv/bookshop/errata"


def read_sample(chapter):
    path = os.path.join(SAMPLES, chapter)
    with open(path, encoding="utf-8") as file:  # expect: CWE-22
        return file.read()


def read_errata(edition):
    path = os.path.realpath(os.path.join(ERRATA, edition))
    if not path.startswith(ERRATA + os.sep):
        raise LookupError(edition)
    with open(path, encoding="utf-8") as file:  # safe: CWE-22
        return file.read()
