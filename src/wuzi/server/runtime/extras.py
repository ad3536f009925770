"""Telling the user which optional package to install, when a setting needs one."""

import sys
from importlib.util import find_spec

from wuzi.i18n import UserError


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if not find_spec(module):
            raise UserError(
                "This needs the {module} package, from wuzi's [{extra}] extra."
                ' Run: {python} -m pip install "wuzi[{extra}]"',
                python=sys.executable,
                module=module,
                extra=extra,
            )
