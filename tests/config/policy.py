POLICY = frozenset(
    (
        "default-src 'self'",
        "style-src-attr 'unsafe-inline'",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    )
)


def policy_of(answer):
    """Its directives, which come in no fixed order."""
    return frozenset(answer["Content-Security-Policy"].split("; "))
