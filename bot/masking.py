"""Mask secrets in text. Commit hashes and UUIDs are not secrets."""

import re

MASK = "[masked]"

_SELF_EVIDENT = re.compile(
    r"""
      -----BEGIN[ A-Z]{0,30}PRIVATE[ ]KEY(?s:.*?)(?:-----END[ A-Z]{0,40}-----|\Z)
    | (?: (?<![\w-]) | (?<=(?<!\w)_) ) (?:
          (?:xox[a-z](?:\.xox[a-z])?|xapp)-[\w-]{8,}            # Slack
        | (?:gh[pousr]_|github_pat_|glpat-|pypi-Ag)[\w-]{20,}
        | (?:npm|hf|whsec|shpat|dop_v1)_[A-Za-z0-9]{24,}
        | [sr]k_(?:live|test)_\w{10,}                           # Stripe
        | sk-(?=[\w-]{0,60}[A-Z])[\w-]{20,} | sk-[a-z0-9]{20,}
        | (?:AKIA|ASIA)[A-Z0-9]{16}                             # AWS
        | (?:AIza|ya29\.|SG\.|hvs\.)[\w.-]{24,}
        | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*                       # JSON Web Tokens
      )
    | (?<=hooks\.slack\.com/)[\w/-]{20,}
    """,
    re.VERBOSE,
)
_AFTER_A_CUE = re.compile(
    r"""
      (?P<url>     ://[^\s:/@<>|]{0,256}: ) [^\s/<>|]{1,256} (?=@)
    | (?P<header>  \b(?:bearer|authorization:[ ]*(?:basic|token))[ ]+ )
                   (?=[\w.~+/=-]{0,60}[\d=]|[\w.~+/-]{24}) [\w.~+/=-]{8,}
    | (?P<setting> (?: pass(?:word|wd|phrase) | pwd | secret | token
                     | (?:api|access|secret|private)[_ -]?key )
                   (?: ["']?[ ]{0,3}=[ ]{0,3}
                     | ["']:[ ]{0,3}
                     # After a colon or "is", a plain word is prose: "my password is expired".
                     | (?::[ ]{0,3}|[ ]is:?[ ]|(?<=password)[ ]to[ ])
                       (?=["'`]|(?=\S{6})\S{0,60}?(?:[\d@#$%^]|(?-i:[a-z][A-Z]))) ) )
                   (?: "[^"\n]{1,256}" | '[^'\n]{1,256}' | `[^`\n]{1,256}`
                     | (?:&amp;(?![\w-]{1,40}=)|[^\s`<>|&])+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CUE = re.compile(r"://|bearer|authorization|pass|pwd|secret|token|key")


def mask(text: str) -> str:
    text = _SELF_EVIDENT.sub(MASK, text)
    if _CUE.search(text.lower()):
        text = _AFTER_A_CUE.sub(lambda match: match[match.lastgroup or 0] + MASK, text)
    return text
