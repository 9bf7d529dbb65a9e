from tables.embeds import rescue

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
    """Any site may frame an embed, and this one the Look page's preview."""
    if route.startswith("embed-"):
        return POLICY ^ {"frame-ancestors 'none'", f"script-src 'self' {rescue.in_policy()}"}
    return POLICY ^ {"frame-ancestors 'none'", "frame-ancestors 'self'"} if route == "look-preview" else POLICY
