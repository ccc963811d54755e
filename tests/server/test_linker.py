import subprocess

import pytest

from scorekeeper.server.linker import link
from tests.support.node import NODE


def linked(folder, **modules):
    for name, source in ({"second": ""} | modules).items():
        (folder / f"{name}.js").write_text(source)
    return "".join(f"{{{script}}}" for script in link(folder / "main.js", folder / "second.js"))


def test_modules_keep_their_own_names_and_run_once(tmp_path):
    script = linked(
        tmp_path,
        main='import { a } from "./a.js";\nimport {\n  b,\n} from "./b.js";\n'
        "console.log(a, b());\n",
        second='import { b } from "./b.js";\nconsole.log(b());\n',
        a='import { b } from "./b.js";\nconst own = 10;\nexport const a = own + b();\n',
        b="let own = 0;\nexport function b() {\n  return ++own;\n}\n",
    )
    assert subprocess.check_output([NODE, "-e", script], text=True) == "11 2\n3\n"


@pytest.mark.parametrize("own", ["const OWN = 1", "const [OWN] = [1]", "let console, OWN = 1"])
def test_a_module_s_own_names_hide_nothing_from_another(tmp_path, own):
    script = linked(
        tmp_path,
        main='import { a } from "./a.js";\nconst OWN = 2;\nconsole.log(a, OWN);\n',
        a=f"{own};\nexport const a = OWN;\n",
    )
    assert subprocess.check_output([NODE, "-e", script], text=True) == "1 2\n"


@pytest.mark.parametrize(
    "source",
    [
        "export default 1;\n",
        'import { a as b } from "./a.js";\n',
        "export let changing = 1;\n",
        'import * as all from "./a.js";\n',
        'import { itself } from "./main.js";\n',
    ],
)
def test_what_cannot_be_linked_is_refused(tmp_path, source):
    with pytest.raises(ValueError, match=r"main\.js"):
        linked(tmp_path, main=source)


def test_two_modules_cannot_export_one_name(tmp_path):
    with pytest.raises(ValueError, match="Two modules export a"):
        linked(tmp_path, main="export const a = 1;\n", second="export const a = 2;\n")
