import json
import os
import pickle
import shlex
import sqlite3

import yaml


def count_lines(flags, path):
    return os.popen(f"wc -l {path}").read()  # command-injection, fix: {path} => {shlex.quote(path)}


def calculate(expression):
    return eval(expression)  # code-injection, fix: eval => float


def restore(blob):
    return pickle.loads(blob)  # deserialization, fix: pickle => json


def read_settings(text):
    return yaml.unsafe_load(text)  # deserialization, fix: unsafe_load => safe_load


class Members:
    def __init__(self):
        self.database = sqlite3.connect(":memory:")
        self.database.execute("CREATE TABLE members AS SELECT 1 AS id, 'Ada' AS name")

    def find(self, key):
        return self.database.execute("SELECT name FROM members WHERE id = " + key).fetchall()  # sql-injection, fix: " + key => ?", [key]
