library: Python built-ins
scalars: >
  int float bool complex ord hash id round abs sum divmod hex oct bin callable hasattr issubclass range
  decimal.Decimal uuid.UUID datetime.(date|datetime|time|timedelta) enum.(Enum|IntEnum|StrEnum) typing.Literal
  any.(count|timestamp|isoformat|strftime)
builtins:
  - {names: any.(append|add|put_nowait), does: append}
  - {names: any.(insert|appendleft), does: prepend}
  - {names: any.extend, does: extend}
  - {names: any.(pop|popleft), does: pop}
  - {names: any.(get|getlist|getall|getone|get_all|setdefault), does: get}
  - {names: any.update, does: merge}
  - {names: any.keys, does: keys}
  - {names: any.values, does: values}
  - {names: any.items, does: entries}
  - {names: any.copy, does: same}
  - {names: copy.(copy|deepcopy) typing.cast, does: same, args: [-1]}
  - {names: list tuple set frozenset iter, does: copy, args: [0]}
  - {names: sorted reversed, does: values, args: [0]}
  - {names: next, does: get, args: [0]}
  - {names: dict collections.OrderedDict, does: map, args: [0]}
  - {names: enumerate, does: numbered, args: [0]}
  - {names: zip, does: zip, args: ["0+"]}
  - {names: map, does: each, args: [1, 0]}
  - {names: filter, does: filter, args: [1, 0]}
  - {names: getattr, does: reflect, args: ["*"]}
  - {names: setattr, does: set, args: ["*"]}
  - {names: __import__ importlib.import_module, does: import, args: [0]}
  - {names: sys.exit exit quit, does: exit}
  - {names: str, does: concat, args: [0]}
  - {names: len, does: length, args: [0]}
  - {names: isinstance, does: is-instance, args: [0, 1]}
  - {names: any.format, does: format-braces}
  - {names: any.%, does: format}
  - {names: any./, does: path}
  - {names: any.join, does: join, args: [0, self]}
  - {names: any.replace, does: replace}
  - {names: any.(split|rsplit|splitlines|partition|rpartition), does: split}
  - {names: any.(lower|casefold), does: lower}
  - {names: any.upper, does: upper}
  - {names: any.(strip|lstrip|rstrip), does: trim, unless: [{arg: 0}]}
  - {names: any.(encode|decode), does: same, unless: [{arg: 1, kind: map}]}
  - {names: any.startswith, does: starts-with}
  - {names: any.endswith, does: ends-with}
  - {names: any.(find|rfind), does: find}
guards:
  - {names: any.(isdigit|isdecimal|isnumeric|isalnum|isalpha|isidentifier), args: self}
sinks:
  - {names: eval exec, threat: code-injection}
  - {names: open io.open codecs.open, threat: path-traversal, args: [0, file, filename]}
examples:
  - app.py: |
      from flask import Flask, request
      app = Flask(__name__)

      @app.post("/sum")
      def total():
          eval(request.form["formula"])  # expect: CWE-94
          eval(str(int(request.form["count"])))  # safe: CWE-94
