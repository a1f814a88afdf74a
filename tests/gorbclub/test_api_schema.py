"""The API against its own OpenAPI description."""

import pytest
import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from accounts import tokens
from accounts.models import Club
from tests.support import club

PLAIN = {"Accept-Encoding": "identity"}  # its WSGI client asks for gzip, and cannot read it
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def operations(committing):
    schema = schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application())
    return [found.ok() for found in schema.get_all_operations()]


def test_the_schema_is_valid_and_made_without_a_warning(db, client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    schema = client.get("/api/schema/?format=json").json()
    assert "/api/v1/tournaments/{id}/standings/" in schema["paths"]
    assert schema["components"]["securitySchemes"]["token"]["scheme"] == "bearer"


@pytest.mark.parametrize("query", ["lang=../x", "lang=%00", "lang=ru", "version=%00", "format=x"])
def test_the_schema_itself_survives_odd_requests(db, client, query):
    assert client.get(f"/api/schema/?{query}").status_code in (200, 404)


def test_no_generated_request_makes_the_api_fail(operations):
    anna, _ = people = club.members(2)
    club.tournament_of(people)
    headers = {"Authorization": f"Bearer {tokens.make(anna, 'fuzzer')}"}
    for operation in operations:
        hostile = operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

        @settings(max_examples=40, suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy() | hostile)
        def ask(case):
            case.validate_response(case.call(headers=PLAIN | headers), checks=CHECKS)

        ask()


def test_real_answers_and_refusals_have_the_shapes_that_the_schema_gives(operations, clock):
    organizer, people = club.member("Ольга", role="organizer"), club.members(3)
    cups = [club.tournament_of(people, round_count=1, format=f) for f in ("swiss", "knockout")]
    club.rule(organizer, club.start(cups[0], clock), entry=cups[0].entries.first(), points=1)
    for cup in cups:
        club.play_to_the_end(cup, clock)
    cups.append(club.tournament_of(people))

    def statuses(cup, **headers):
        found = set()
        for operation in operations:
            case = operation.Case(path_parameters={"id": cup.pk} if "{" in operation.path else {})
            answer = case.call(headers=PLAIN | headers)
            case.validate_response(answer, checks=CHECKS)
            found.add(answer.status_code)
        return found

    assert [statuses(cup) for cup in cups] == [{200}] * 3
    assert statuses(cups[0], Authorization="Bearer wrong") == {401}
    Club.objects.update(members_only=True)
    assert statuses(cups[0]) == {403}
