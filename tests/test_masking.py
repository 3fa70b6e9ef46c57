import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.bot.markup import escape, plain
from waypost.bot.masking import mask

BODY = "Ab1Cd2Ef3Gh4Ij5Kl6Mn7Op8Qr9"


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        *[
            ("use {} for it", prefix + BODY)
            for prefix in ("xoxb-", "xapp-", "ghp_", "sk-", "sk_live_", "AIza")
        ],
        ("_{}_", "AKIA" + BODY[:16].upper()),
        ("{}", f"eyJ{BODY}.{BODY}.{BODY}"),
        ("<https://hooks.slack.com/{}>", f"services/T0/B0/{BODY}"),
        ("<postgres://app:{}@db/main>", "p@ss"),
        ("redis://:{}@cache", "plain"),
        ("Authorization: Bearer {}", BODY),
        ("DB_PASSWORD={} make", "plain"),
        ("AWS_SECRET_ACCESS_KEY = {}", f"{BODY}/x+y"),
        ("<https://a.example?token={}&amp;page=2>", "plain"),
        ('{{"api_key": {}}}', '"two words"'),
        ("my password is {}", "hunter2!"),
        (
            "{}\nsee above",
            f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----",
        ),
    ],
)
def test_secrets_are_masked(form, secret):
    assert mask(form.format(secret)) == form.format("[masked]")


@pytest.mark.parametrize(
    "text",
    [
        "revert 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "job 123e4567-e89b-12d3-a456-426614174000",
        "my password is expired and the token: missing",
        "deploy task-runner-for-the-nightly-build to staging",
        "see https://a.example:8443/users/me@home",
        "the bearer of bad news",
    ],
)
def test_ordinary_text_is_not(text):
    assert mask(text) == text


@given(
    st.lists(
        st.sampled_from(["<", ">", "&", "amp;", "lt;", "@U1", "!here", "|", "http://a", " "])
    ).map("".join)
)
def test_escaped_text_reads_back_as_typed(text):
    assert plain(escape(text)) == text
