"""A client that holds every request and reply to the API's own descriptions."""

import re

from jsonschema import Draft202012Validator


class Described:
    def __init__(self, client):
        self.client, self.api, self.met = client, client.app.openapi(), set()
        self.rules = self.send("get", "/rules").json()

    def send(self, method, address, token=None, headers=None, **request):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        reply = self.client.request(method, f"/api/v1{address}", headers=headers, **request)
        operation = self._operation(method, reply.url.path)
        described = operation["responses"][str(reply.status_code)]
        if "$ref" in described:
            described = self.api["components"]["responses"][str(reply.status_code)]
        if reply.status_code != 204:
            media_type = reply.headers["content-type"].partition(";")[0]
            schema = described["content"][media_type]["schema"]
            if media_type == "application/json":
                self._check(reply.json(), schema)
        if reply.is_success:
            self.met.add(operation["operationId"])
            if "json" in request:
                self._check(request["json"], operation["requestBody"]["content"]["application/json"]["schema"])
        return reply

    def _operation(self, method, path):
        for template, operations in self.api["paths"].items():
            if method in operations and re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path):
                return operations[method]
        raise AssertionError(f"{method} {path} is not described")

    def _check(self, value, schema):
        Draft202012Validator({**schema, "components": self.api["components"]}).validate(value)


class Campaign:
    """Its GM's calls, unless another token is given."""

    def __init__(self, api, rules, **house_rules):
        made = api.send("post", "/campaigns", json={"name": "Bell", "rules": rules, "house_rules": house_rules}).json()
        self.api, self.rules, self.id, self.gm = api, rules, made["id"], made["token"]
        self.ann = api.send("post", f"/invites/{made['invite']}", json={"name": "Ann"}).json()["token"]

    def send(self, method, address="", token=None, **request):
        return self.api.send(method, f"/campaigns/{self.id}{address}", token or self.gm, **request)

    def do(self, action, faces=None, **params):
        Draft202012Validator(self.api.rules[self.rules]["actions"][action]["params"]).validate(params)
        reply = self.send("post", "/actions", json={"action": action, "params": params, "faces": faces})
        assert reply.is_success, reply.text
        return reply.json()

    def make(self, kind, **sheet):
        return self.do(f"{kind}.create", sheet=sheet)["created"][0]

    @property
    def view(self):
        return self.send("get").json()
