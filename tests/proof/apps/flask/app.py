import base64
import json
import os
import pickle
import shlex
import sqlite3
import subprocess
from urllib.parse import quote
from urllib.request import urlopen

from flask import Flask, redirect, render_template_string, request, send_file, send_from_directory
from lxml import etree
from markupsafe import escape

app = Flask(__name__)
with sqlite3.connect("shop.db") as setup:
    setup.execute("CREATE TABLE IF NOT EXISTS books (id, title)")


@app.get("/echo")
def echo():
    word = request.args.get("word", "")
    return {"out": subprocess.getoutput("echo " + word)}  # command-injection, fix: word => shlex.quote(word)


@app.post("/search")
def search():
    title, shelf = request.form["title"], request.form["shelf"]
    database = sqlite3.connect("shop.db")
    rows = database.execute(f"SELECT id, title FROM books WHERE title = '{title}'")  # sql-injection, fix: '{title}'" => ?", [title]
    return {"asked": title, "shelf": shelf, "rows": rows.fetchall()}


@app.get("/doc")
def document():
    name = request.args["name"]
    return send_file(os.path.join("docs", name))  # path-traversal, fix: send_file(os.path.join("docs", name)) => send_from_directory("docs", name)


@app.get("/hello/<name>")
def hello(name):
    return f"<h1>Hello {name}</h1>"  # xss, fix: {name} => {escape(name)}


@app.post("/preview")
def preview():
    data = request.get_json()
    return {"page": render_template_string("Dear " + data["text"])}  # template-injection, fix: " + data["text"] => {{ text }}", text=data["text"]


@app.get("/basket")
def basket():
    raw = base64.b64decode(request.cookies["basket"] + "==")
    return {"items": str(pickle.loads(raw))} if raw.endswith(b".") else {}  # deserialization, fix: pickle.loads => json.loads


@app.post("/import")
def import_book():
    if not request.data.startswith(b"<"):
        return {}, 400
    book = etree.fromstring(request.data, etree.XMLParser(resolve_entities=True))  # xxe, fix: True => False
    return {"name": book.findtext("name")}


@app.get("/cover")
def cover():
    url = request.args["url"]
    return {"size": len(urlopen(url).read())}  # ssrf, fix: (url) => ("http://covers.invalid/" + quote(url, safe=""))


@app.get("/leave")
def leave():
    return redirect(request.args["next"])  # open-redirect, fix: request.args["next"] => "/?from=" + quote(request.args["next"])


@app.get("/price")
def price():
    rule = request.headers.get("X-Price-Rule", "0")
    return {"price": str(eval("10 * " + rule))}  # code-injection, fix: eval("10 * " + rule) => len(rule)


@app.get("/books/<key>")
def book(key):
    row = sqlite3.connect("shop.db").execute("SELECT title FROM books WHERE id = " + key).fetchone()  # sql-injection, fix: " + key => ?", [key]
    return {"title": row[0]} if row else ({"missing": key}, 404)


@app.put("/banner")
def banner():
    text = request.json["text"]
    return render_template_string(f"<p>{text}</p>")  # template-injection, fix: f"<p>{text}</p>" => "<p>{{ text }}</p>", text=text
