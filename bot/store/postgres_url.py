"""Reads the options of a PostgreSQL URL, as hosts write them for libpq, JDBC, Prisma or node-postgres.

An option about security is honoured or refused by name, never dropped.

- As in libpq: `sslmode`, `sslrootcert`, `sslcert`, `sslkey`, `sslpassword`, `sslcrl`, `sslnegotiation`,
  `host`, `port`, `passfile`, `service`, `target_session_attrs` and `connect_timeout` (5 s unless set).
- `ssl=true` and `requiressl=1` mean `sslmode=require`. `sslaccept=strict` means `sslmode=verify-full`, and so
  does `sslrootcert=system`, with the system's certificates. Of several TLS options, the strongest wins.
- `channel_binding` and `gssencmode` connect without them if `prefer` or `disable`. `require` is refused,
  because asyncpg has neither. So are `require_auth`, `requirepeer`, `sslcrldir`, `sslidentity`, `sslsni=0`,
  and any `sslcertmode` but `allow`.
- `schema`, `currentSchema` or `search_path` puts the tables in that schema, which must exist.
- `pgbouncer=true` treats the server as a pooler, even if it does not look like one.
- Those in `_NOT_NEEDED`, such as `keepalives`, are ignored: the store has its own timeouts and pool.
- Any other, such as `application_name` or `options`, goes to the server, which refuses an unknown one.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, urlencode

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import DatabaseProblem

CONNECT_SECONDS = 5

_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
"""From the weakest to the strongest."""
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
_NAMED_MODES = {mode: mode for mode in _SSL_MODES} | {"no-verify": "require"}
_SSL_SPELLINGS = {
    "sslmode": _NAMED_MODES,
    "ssl": _NAMED_MODES | dict.fromkeys(_YES, "require") | dict.fromkeys(_NO, "disable"),
    "requiressl": {"1": "require", "0": "prefer"},
    "sslaccept": {"strict": "verify-full", "accept_invalid_certs": "prefer"},
}
"""Each option's values, with the least `sslmode` that they ask for."""

_VERIFY_INSTEAD = (
    "To be sure of the server by its certificate instead, remove that and set "
    "sslmode=verify-full&sslrootcert=system, or name your host's certificate file as sslrootcert."
)
_BEYOND_THE_DRIVER = {
    "channel_binding": ("PGCHANNELBINDING", ("prefer", "disable"), _VERIFY_INSTEAD),
    "channelBinding": ("", ("prefer", "disable"), _VERIFY_INSTEAD),
    "gssencmode": ("PGGSSENCMODE", ("prefer", "disable"), _VERIFY_INSTEAD),
    "require_auth": ("PGREQUIREAUTH", (), _VERIFY_INSTEAD),
    "requirepeer": ("PGREQUIREPEER", (), "Remove it, and guard the socket's folder with permissions."),
    "sslcrldir": ("PGSSLCRLDIR", (), "Name one file as sslcrl instead."),
    "sslcertmode": ("PGSSLCERTMODE", ("allow",), "Remove it, and name any certificate as sslcert."),
    "sslidentity": ("", (), "Name the certificate and its key as sslcert and sslkey instead."),
    "sslsni": ("PGSSLSNI", ("1",), "Remove it: the host's name is always sent."),
}
"""Safeguards that asyncpg lacks: each one's environment variable, its harmless values, and advice."""

_NOT_NEEDED = {
    # The store notices a silent server by itself.
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "socket_timeout"),
    # Other drivers' pools and caches.
    *("connection_limit", "pool_timeout", "statement_cache_size", "prepared_statement_cache_size"),
    *("fallback_application_name", "load_balance_hosts", "sslcompression", "uselibpqcompat", "supa"),
}


@dataclass(frozen=True, slots=True)
class Address:
    dsn: str = field(repr=False)
    """With only the options that asyncpg reads or passes to the server, which refuses an unknown one."""
    description: str
    """Without the password."""
    connect_seconds: float | None
    search_path: str | None
    """As SQL, with each name quoted."""
    pooled: bool
    """The URL says that it leads to a pooler. One that does not may still do so."""


def read_address(url: str) -> Address:
    """Raises `DatabaseProblem`."""
    base, _, query = url.partition("?")
    try:
        description = make_url(url).set(query={}).render_as_string(hide_password=True)
    except (ArgumentError, ValueError):
        raise DatabaseProblem("Write the URL as postgresql://user:password@host/name.") from None
    options = {name: value for name, value in parse_qsl(query) if name not in _NOT_NEEDED}
    _refuse_missing_safeguards(options)
    _settle_tls(options)
    seconds, search_path = _take_connect_seconds(options), _take_search_path(options)
    pooled = options.pop("pgbouncer", "false").lower() in _YES
    dsn = f"{base}?{urlencode(options, quote_via=quote)}" if options else base
    return Address(dsn, description, seconds, search_path, pooled)


def _refuse_missing_safeguards(options: dict[str, str]) -> None:
    for name, (variable, harmless, advice) in _BEYOND_THE_DRIVER.items():
        source = name if name in options else variable
        value = options.pop(name, None) or (variable and os.environ.get(variable))
        if value and value not in harmless:
            raise DatabaseProblem(
                f"Factorline's PostgreSQL driver can't do {source}={value}, and won't connect with less "
                f"security than you asked for. {advice}"
            )


def _settle_tls(options: dict[str, str]) -> None:
    """Leaves one `sslmode`: the strongest that any option asks for."""
    modes = []
    if "sslmode" not in options and os.environ.get("PGSSLMODE"):
        options["sslmode"] = os.environ["PGSSLMODE"]
    for name, meanings in _SSL_SPELLINGS.items():
        if (value := options.pop(name, None)) is None:
            continue
        if value.lower() not in meanings:
            raise DatabaseProblem(f"The PostgreSQL option {name} must be one of: {', '.join(meanings)}.")
        modes.append(meanings[value.lower()])
    if options.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        options["sslrootcert"] = _system_certificates()
        # Anyone can get a certificate from a public authority, so the name on it must be checked.
        modes.append("verify-full")
    if modes:
        options["sslmode"] = max(modes, key=_SSL_MODES.index)


def _system_certificates() -> str:
    if file := ssl.get_default_verify_paths().cafile:
        return file
    raise DatabaseProblem(
        "sslrootcert=system found no file of trusted certificates here. Name one as sslrootcert instead."
    )


def _take_connect_seconds(options: dict[str, str]) -> float | None:
    try:
        seconds = int(options.pop("connect_timeout", CONNECT_SECONDS))
    except ValueError:
        raise DatabaseProblem("The PostgreSQL option connect_timeout must be a number of seconds.") from None
    return seconds if seconds > 0 else None


def _take_search_path(options: dict[str, str]) -> str | None:
    schema, path, jdbc_path = (options.pop(name, None) for name in ("schema", "search_path", "currentSchema"))
    if schema:
        return '"{}"'.format(schema.replace('"', '""'))
    names = re.findall(r'((?:"[^"]*")+)|([^",\s]+)', path or jdbc_path or "")
    return ",".join(quoted or f'"{bare.lower()}"' for quoted, bare in names) or None
