"""Checking JSON against the protocol's schema."""

import functools

import jsonschema_rs

from scorpion.session import schema


@functools.cache
def validator(name):
    return jsonschema_rs.validator_for({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})


REPLY = validator("Reply")


def checked(handle):
    @functools.wraps(handle)
    def handle_and_check(*arguments):
        reply = handle(*arguments)
        REPLY.validate(reply)
        return reply

    return handle_and_check
