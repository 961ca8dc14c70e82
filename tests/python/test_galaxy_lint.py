"""The lint catches what it is for. Every script that the other tests compile is linted first."""

import pytest
from galaxy_game import RUNTIME, Game, build, check
from galaxy_lint import Fault

SCRIPT = """
struct CS_Pair { int a; bool is_set; };
CS_Pair[2] cs_pairs;
int CS_Test(int a, bool b) {
    fixed f = 524287.5;
    %s
    return a;
}
"""


def test_the_runtime_runs_as_it_stands(tmp_path):
    with Game(build(RUNTIME.read_text(encoding="utf-8"), tmp_path)) as game:
        game.tell("menu", 1, game.register(1, "Barracks", "Marine"))
        assert game.screen(1)[1] == ["Attack", "Target Closest"]


def test_a_sound_script_passes():
    check(SCRIPT % 'if (b && a > 0) { f = a; } else if (!b) { a += 1; } else { StringToText("/* a++ \\" */"); }')


@pytest.mark.parametrize(
    ("planted", "complaint"),
    [
        ("a = 1; int c;", "top of its function"),
        ("if (b) { int c; }", "top of its function"),
        ("for (int c = 0; c < 1; c += 1) {}", "`int` is not declared"),
        ("a++;", "not `\\+\\+`"),
        ("/* a */", "`/\\*` is not declared"),
        ("a = b ? 1 : 2;", "does not convert"),
        ("b = b ? true : false;", "not `\\?`"),
        ("switch (a) { case 1: break; }", "`switch` is not declared"),
        ("if (b) a = 1;", "expected `{`"),
        ("if (b) {} else a = 1;", "expected `{`"),
        ("while (b) a = 1;", "expected `{`"),
        ("a = a = 1;", "not `=`"),
        ("int c = b;", "`bool` does not convert to `int`"),
        ("a = a < 1;", "`bool` does not convert to `int`"),
        ("a = 1 + cs_pairs[0].is_set;", "`bool` does not convert to `int`"),
        ("IntToString(UnitIsAlive(null));", "`bool` does not convert to `int`"),
        ("return b;", "`bool` does not convert to `int`"),
        ("if (a) {}", "`int` does not convert to `bool`"),
        ("int order;", "`order` is reserved"),
        ("return a; } int CS_Other(int a) { if (a > 0) { return a; } } int CS_Last(int a) {", "lacks a final `return`"),
        ("f = 600000.0;", "too large for `fixed`"),
        ("a = 2147483648;", "too large for `int`"),
        ("f = 1e3;", "not a number"),
        ('TriggerCreate("CS_Nothing");', "no trigger function"),
        ('TriggerCreate("CS_Test");', "no trigger function"),
        ("cs_pairs[0] = cs_pairs[1];", "cannot be copied"),
        ("return a; } int CS_Other(CS_Pair pair, int a) {", "cannot be passed"),
        ("return a; } int Other(int a) {", "lacks the prefix"),
        ('StringToText("\\q");', '`"` is not declared'),
        ("// " + "я" * 600, "too long"),
    ],
    ids=lambda words: words[:30],
)
def test_a_planted_fault_is_caught(planted, complaint):
    with pytest.raises(Fault, match=complaint):
        check(SCRIPT % planted)
