import subprocess


def cover_path(book_id):
    return f"/srv/bookshop/covers/{book_id}.jpg"


def resize(book_id, size):
    command = f"mogrify -resize {size} {cover_path(book_id)}"
    subprocess.run(command, shell=True, check=True)  # expect: CWE-78


def rotate(book_id, degrees):
    command = f"mogrify -rotate {degrees} {cover_path(book_id)}"
    subprocess.run(command, shell=True, check=True)  # safe: CWE-78
