"""Schemathesis sends each call valid and invalid requests, to the application in this process. No worker runs."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.serving import TOKEN

HEADERS = {"Authorization": f"Bearer {TOKEN}", "Host": "localhost"}
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
def test_no_request_gives_a_server_error(app, http, work):
    first, second = (work(http.post("/api/audits", json={"target": "shop"})) for _ in range(2))
    [finding] = http.get("/api/findings").json()["items"]
    project = http.get(f"/api/runs/{first}").json()["project_id"]
    real = {"run_id": second, "base_id": first, "finding_id": finding["id"], "project_id": project}
    schema = schemathesis.openapi.from_asgi("/api/openapi.json", app, headers=HEADERS)
    operations = sorted((each.ok() for each in schema.get_all_operations()), key=lambda each: each.method == "delete")
    succeeded = set()

    def send(case, use_real_ids):
        if use_real_ids:
            case.path_parameters = {name: real[name] for name in case.path_parameters or ()}
        if case.call_and_validate(headers=HEADERS, checks=CHECKS).status_code < 300:
            succeeded.add(case.operation.label)

    for operation in operations:
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
        quickly = settings(
            max_examples=20,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        quickly(given(cases, st.booleans())(send))()
    # Refusals alone would show nothing.
    assert succeeded >= {each.label for each in operations if each.method != "post"}
