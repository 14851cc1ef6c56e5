"""The JSON API under `/api`."""

from fastapi import APIRouter, Security
from fastapi.security import HTTPBearer

from assay.server.api import events, findings, runs, starting
from assay.server.api.schemas import Problem

# The guard checks the token. This only declares it.
_TOKEN = Security(HTTPBearer(auto_error=False, description="ASSAY_TOKEN, or the token printed at the start."))

router = APIRouter(
    prefix="/api",
    dependencies=[_TOKEN],
    responses={"4XX": {"model": Problem, "description": "The request was refused, and `detail` says why."}},
)
for _part in (starting, runs, events, findings):
    router.include_router(_part.router)
