"""Schemathesis sends generated requests, valid and not, to every public route."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

CHECKS = [not_a_server_error, response_schema_conformance]
REPLACE_THE_LOGIN = ("/api/guests", "/api/users", "/api/session")


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_no_request_causes_a_server_error(site, mode):
    caller, answered = site.account(), set()
    schema = schemathesis.openapi.from_url(f"{site.url}/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        cookies = {} if operation.path in REPLACE_THE_LOGIN else dict(caller.cookies)

        @settings(max_examples=20, suppress_health_check=list(HealthCheck))
        @given(case=operation.as_strategy(mode) if operation.body else operation.as_strategy())
        def fuzz(case, cookies):
            case.call_and_validate(checks=CHECKS, cookies=cookies)
            if "game_id" in (case.path_parameters or {}):  # and again, on a game that exists
                case.path_parameters["game_id"] = caller.create()["id"]
                case.call_and_validate(checks=CHECKS, cookies=cookies)
            answered.add(case.operation.label)

        fuzz(cookies=cookies)
    assert len(answered) == len(operations) == 12
