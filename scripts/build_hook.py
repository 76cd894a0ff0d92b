"""Compiles the translations into the wheel, which would otherwise be English only."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        catalogs = runpy.run_path(str(Path(self.root, "chinchon_site/locale/catalogs.py")))
        catalogs["compile_catalogs"]()
