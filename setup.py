"""Leaves out the speed-ups that have no wheels for this machine, where no environment marker can tell.

Everything else is in pyproject.toml. Markers can't see the C library, so Alpine looks like any Linux. They
also give the kernel's processor, so a 32-bit Raspberry Pi OS on its usual 64-bit kernel looks 64-bit.
"""

import re
import sys
import sysconfig

from setuptools import Distribution, setup


def without_wheels():
    if sys.maxsize < 2**32:
        return {"isal", "numba", "numpy"}
    if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        return {"numba", "numpy"}
    return set()


def with_wheels(requirements):
    return [line for line in requirements if re.match(r"[\w-]+", line)[0] not in without_wheels()]


class ForThisMachine(Distribution):
    def parse_config_files(self, *arguments, **options):
        super().parse_config_files(*arguments, **options)
        self.install_requires = self.metadata.install_requires = with_wheels(self.install_requires)


setup(distclass=ForThisMachine)
