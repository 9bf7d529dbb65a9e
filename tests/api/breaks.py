"""Finds what a newer OpenAPI document would break for a program that was written against an older one."""

import math

KNOWN_VALUES = "x-extensible-enum"  # the list may grow, so a client must not be generated from it
_WIDER = {"integer": "number"}
_AT_MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_AT_LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems")


def between(old, new):
    return sorted(_Comparison(old, new).breaks())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def breaks(self):
        for part, compare in (("paths", self._operation), ("webhooks", self._webhook)):
            for path, methods in self.old.get(part, {}).items():
                for method, was in methods.items():
                    now = self.new.get(part, {}).get(path, {}).get(method)
                    yield from (f"{method} {path}: {fault}" for fault in (compare(was, now) if now else ["is gone"]))

    def _webhook(self, was, now):
        yield from self._given("headers", _parameters(was), _parameters(now))
        yield from self._given("payload", _json(was["requestBody"]), _json(now["requestBody"]))

    def _operation(self, was, now):
        if was["operationId"] != now["operationId"]:
            yield "has another id"
        if now.get("security") and now["security"] != was.get("security"):
            yield "needs other credentials"
        yield from self._taken("parameters", _parameters(was), _parameters(now))
        body, new_body = was.get("requestBody", {}), now.get("requestBody", {})
        if new_body.get("required") and not body.get("required"):
            yield "needs a body"
        if body and new_body:
            yield from self._taken("body", _json(body), _json(new_body))
        elif body:
            yield "reads no body"
        for status, answer in was["responses"].items():
            if status not in now["responses"]:
                yield f"never answers {status}"
                continue
            lost = answer.get("headers", {}).keys() - now["responses"][status].get("headers", {}).keys()
            yield from (f"{status} has no {header}" for header in lost)
            if "content" in answer:
                yield from self._given(status, _json(answer), _json(now["responses"][status]))

    def _taken(self, at, old, new):
        """Whatever a program could send must still be taken, and mean the same."""
        # An object's default lists its fields, which may grow, and each of those has its own.
        if not isinstance(old.get("default") or new.get("default"), dict) and old.get("default") != new.get("default"):
            yield f"{at} has another default"
        types = _by_type(new, self.new)
        for name, was in _by_type(old, self.old).items():
            if (now := types.get(name) or types.get(_WIDER.get(name))) is None:
                yield f"{at} takes no {name}"
                continue
            if _is_narrower(now, was):
                yield f"{at} takes fewer values"
            yield from (f"{at}.{field} is needed" for field in now.get("required", []) if _is_optional(field, was))
            yield from self._parts(at, was, now, self._taken)

    def _given(self, at, old, new):
        """A program must get all that it did, and no kind of value that it was not told of."""
        types, new_types = _by_type(old, self.old), _by_type(new, self.new)
        for name, now in new_types.items():
            if (was := types.get(name)) is None:
                yield f"{at} may be {name}"
                continue
            if _is_narrower(was, now):
                yield f"{at} has other values"
            yield from (f"{at} is never {gone}" for gone in {*was.get(KNOWN_VALUES, [])} - {*now.get(KNOWN_VALUES, [])})
            promised = [field for field in was.get("required", []) if field in now.get("properties", {})]
            yield from (f"{at}.{field} may be missing" for field in promised if _is_optional(field, now))
            yield from self._parts(at, was, now, self._given)

    def _parts(self, at, was, now, compare):
        for field, schema in was.get("properties", {}).items():
            if field in now.get("properties", {}):
                yield from compare(f"{at}.{field}", schema, now["properties"][field])
            else:
                yield f"{at}.{field} is gone"
        for each in ("items", "additionalProperties"):
            if isinstance(was.get(each), dict):
                yield from compare(f"{at}[]", was[each], now.get(each) or {})


def _json(part):
    return part.get("content", {}).get("application/json", {}).get("schema", {})


def _parameters(operation):
    """As if they were an object's fields."""
    named = {f"{one['in']} {one['name']}": one for one in operation.get("parameters", [])}
    properties = {name: one["schema"] for name, one in named.items()}
    return {"type": "object", "properties": properties, "required": [name for name in named if named[name]["required"]]}


def _by_type(schema, document):
    if "$ref" in schema:
        return _by_type(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    if "allOf" in schema:  # how ninja puts a default or a description beside a reference
        [only] = schema["allOf"]
        return _by_type(only, document)
    choices = [_by_type(one, document) for one in schema.get("anyOf") or schema.get("oneOf") or []]
    found = {name: one for choice in choices for name, one in choice.items()}
    assert len(found) == sum(map(len, choices)), f"Two choices of one type cannot be compared: {schema}"
    return found or {schema.get("type", "anything"): schema}


def _is_optional(field, schema):
    return field not in schema.get("required", [])


def _is_narrower(one, other):
    """Whether `other` has a value that `one` has not."""
    listed, others = ([schema["const"]] if "const" in schema else schema.get("enum") for schema in (one, other))
    return (
        (listed is not None and (others is None or not set(others) <= set(listed)))
        or any(one.get(limit, math.inf) < other.get(limit, math.inf) for limit in _AT_MOST)
        or any(one.get(limit, -math.inf) > other.get(limit, -math.inf) for limit in _AT_LEAST)
        or any(one.get(form) not in (None, other.get(form)) for form in ("format", "pattern"))
    )
