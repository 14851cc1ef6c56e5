from flask import Blueprint, abort, jsonify, request

from shop import covers, samples
from shop.books import BookStore

catalog = Blueprint("catalog", __name__)
store = BookStore("catalog.db")


@catalog.get("/search")
def search():
    title = request.args.get("title", "").strip()
    return jsonify(store.search(title))


@catalog.get("/authors/<author>")
def by_author(author):
    return jsonify(store.by_author(author, request.args.get("sort", "title")))


@catalog.get("/samples")
def sample():
    return jsonify(text=samples.read_sample(request.args["chapter"]))


@catalog.get("/errata")
def errata():
    try:
        return jsonify(text=samples.read_errata(request.args["edition"]))
    except LookupError:
        abort(404)


@catalog.post("/covers/<int:book_id>/thumbnail")
def thumbnail(book_id):
    covers.resize(book_id, request.form["size"])
    return "", 204


@catalog.post("/covers/<int:book_id>/rotation")
def rotation(book_id):
    covers.rotate(book_id, int(request.form["degrees"]))
    return "", 204
