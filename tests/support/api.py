"""A program's view of the API. Every answer is checked against the schema, to the last key."""

from functools import cache

import jsonschema
from django.test import Client
from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator

from accounts.sign_in import tokens

V1 = "/api/v1/"


@cache
def schema():
    return SchemaGenerator().get_schema(public=True)


def operations():
    return {(method, path) for path, each in schema()["paths"].items() for method in each}


def strictly(shape):
    """OpenAPI's dialect as JSON Schema, in which a key or a value not described is a fault."""
    if isinstance(shape, list):
        return [strictly(each) for each in shape]
    if "$ref" in shape:
        return strictly(schema()["components"]["schemas"][shape["$ref"].rpartition("/")[2]])
    found = dict(shape)
    if "x-extensible-enum" in shape:
        found["enum"] = shape["x-extensible-enum"]
    for key in {"items", "allOf", "oneOf"} & shape.keys():
        found[key] = strictly(shape[key])
    if "properties" in shape:
        found["properties"] = {name: strictly(each) for name, each in shape["properties"].items()}
        found["additionalProperties"] = False
    return {"anyOf": [found, {"type": "null"}]} if shape.get("nullable") else found


@cache
def _checker(method, path, status):
    described = schema()["paths"][path][method]["responses"][str(status)]
    shape = described["content"]["application/json"]["schema"]
    return jsonschema.Draft7Validator(strictly(shape))


def _as_in_the_schema(path):
    route = resolve(path.partition("?")[0]).route.replace("<int:pk>", "{id}")
    return "/" + route.replace("<int:", "{").replace("<slug:", "{").replace(">", "}")


class Caller:
    """With no member it is a visitor."""

    def __init__(self, member=None, reached=None):
        headers = {"Authorization": f"Bearer {tokens.create(member, 'Test')}"} if member else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.member, self.reached = member, set() if reached is None else reached

    def ask(self, method, path, body=None, key=None):
        options = {"headers": {} if key is None else {"Idempotency-Key": key}}
        if method != "get":
            options |= {"data": "" if body is None else body, "content_type": "application/json"}
        response = getattr(self.client, method)(V1 + path, **options)
        operation = method, _as_in_the_schema(V1 + path)
        if response.status_code != 204 and not response.streaming:
            _checker(*operation, response.status_code).validate(response.json())
        if response.status_code < 300:
            self.reached.add(operation)
        return response

    def _body(self, *request, **options):
        response = self.ask(*request, **options)
        assert response.status_code < 300, response.json()
        return None if response.status_code == 204 else response.json()

    def get(self, path):
        return self._body("get", path)

    def rows(self, path):
        return self.get(path)["results"]

    def post(self, path, key=None, **body):
        return self._body("post", path, body or None, key=key)

    def refusal(self, path, method="post", key=None, **body):
        response = self.ask(method, path, body or None, key)
        assert response.status_code >= 400, response.content
        return response.json()["code"]

    def move(self, view):
        """The first legal action."""
        sent = {"version": view["version"], "action": view["you"]["legal"][0]}
        return self.post(f"tables/{view['code']}/move/", id=f"v{view['version']}", **sent)
