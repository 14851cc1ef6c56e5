library: Pydantic
packages: pydantic
scalars: >
  pydantic.(UUID1|UUID4|PositiveInt|NonNegativeInt|NegativeInt|PositiveFloat|StrictInt|StrictBool|StrictFloat|conint|confloat|
  condecimal|IPvAnyAddress|AwareDatetime)
builtins:
  - {names: pydantic.BaseModel.(dict|model_dump|copy|model_copy), does: same, args: [self]}
sanitizers:
  - {names: pydantic.BaseModel.(parse_obj|parse_raw|model_validate|model_validate_json), args: 0, clears: mass-assignment nosql-injection}
examples:
  - app.py: |
      import os
      from fastapi import FastAPI
      from pydantic import BaseModel, PositiveInt
      app = FastAPI()

      class Ping(BaseModel):
          host: str
          count: PositiveInt

      @app.post("/ping")
      def ping(job: Ping):
          os.system(f"ping {job.host}")  # expect: CWE-78
          os.system(f"ping -c {job.count} gateway")  # safe: CWE-78
