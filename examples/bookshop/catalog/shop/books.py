import sqlite3

SORT_COLUMNS = ("title", "year", "price")


class BookStore:
    def __init__(self, path):
        self.connection = sqlite3.connect(path, check_same_thread=False)

    def search(self, title):
        query = f"SELECT id, title, price FROM books WHERE title LIKE '%{title}%'"
        return self.connection.execute(query).fetchall()  # expect: CWE-89

    def by_author(self, author, sort):
        if sort not in SORT_COLUMNS:
            sort = "title"
        query = f"SELECT id, title, price FROM books WHERE author = ? ORDER BY {sort}"
        return self.connection.execute(query, (author,)).fetchall()  # safe: CWE-89
