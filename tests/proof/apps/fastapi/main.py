import os
import subprocess

from fastapi import FastAPI
from fastapi.responses import FileResponse
from pydantic import BaseModel

app = FastAPI()


class Job(BaseModel):
    label: str


@app.post("/jobs")
def run(job: Job):
    subprocess.run(f"echo '{job.label}'", shell=True)  # command-injection, fix: f"echo '{job.label}'", shell=True => ["echo", job.label]
    return {}


@app.get("/files")
async def files(name: str):
    return FileResponse(os.path.join("files", name))  # path-traversal, fix: name => os.path.basename(name)
