"""python -m tools.contract [check]

Writes the web app's types, the sentences that it must translate, and the API reference. With
`check` it writes nothing, and fails if one of them is out of date.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from app.main.application import create_app
from app.platform.settings import Settings
from tools.contract.reference import reference
from tools.contract.refusals import sentences

ROOT = Path(__file__).parents[2]

_BANNER = "/** What the server sends. Made by `python -m tools.contract`: do not edit. */\n\n"


def _for_json2ts(schema: dict[str, Any]) -> dict[str, Any]:
    """It would make a second type of a described reference, and knows tuples by their old name."""
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    return schema | {"items": schema["prefixItems"]} if "prefixItems" in schema else schema


def typescript(schemas: dict[str, Any]) -> str:
    named = {name: {"$ref": f"#/$defs/{name}"} for name in schemas}
    bare = json.loads(json.dumps(schemas), object_hook=_for_json2ts)
    whole = json.dumps({"title": "Contract", "properties": named, "$defs": bare})
    with TemporaryDirectory() as folder:
        source, made = Path(folder, "contract.json"), Path(folder, "contract.ts")
        source.write_text(whole.replace("#/components/schemas/", "#/$defs/"))
        subprocess.run([sys.executable, ROOT / "web/bundle.py", "types", source, made], check=True)
        return _BANNER + made.read_text(encoding="utf-8")


def files() -> dict[str, str]:
    api, refusals = create_app(Settings()).openapi(), sentences(ROOT)
    return {
        "web/src/net/contract.ts": typescript(api["components"]["schemas"]),
        "web/src/i18n/refusals/english.json": json.dumps(refusals, indent=2) + "\n",
        "docs/reference.md": reference(api, refusals),
    }


def main() -> None:
    for name, text in files().items():
        path = ROOT / name
        if sys.argv[1:] != ["check"]:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is out of date. Run: python -m tools.contract")


main()
