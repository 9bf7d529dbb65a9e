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


def policy_for(route):
    """Only the Look page's preview may be framed, and only by this site."""
    return POLICY ^ {"frame-ancestors 'none'", "frame-ancestors 'self'"} if route == "look-preview" else POLICY
