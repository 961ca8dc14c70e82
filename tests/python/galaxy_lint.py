"""Holds a script to the rules of Galaxy that a C++ compiler lets pass.

It parses the part of Galaxy that the export uses, so what it does not know is a fault too. Of types it checks only that
a `bool` and a number are never mixed up; the compiler checks the rest.
"""

import re
from typing import NamedTuple

TYPES = {
    "abilcmd", "actor", "actorscope", "aifilter", "bank", "bitmask", "bool", "byte", "camerainfo", "char", "color",
    "datetime", "doodad", "effecthistory", "fixed", "generichandle", "handle", "int", "marker", "order", "playergroup",
    "point", "region", "revealer", "sound", "soundlink", "string", "text", "timer", "transmissionsource", "trigger",
    "unit", "unitfilter", "unitgroup", "unitref", "void", "wave", "waveinfo", "wavetarget",
}  # fmt: skip
KEYWORDS = {
    "arrayref", "break", "const", "continue", "do", "else", "false", "for", "funcref", "if", "include", "native",
    "null", "return", "static", "struct", "structref", "true", "typedef", "while",
}  # fmt: skip
PREFIXES = ("CS_", "cs_")
LONGEST_LINE = 1024  # In bytes: half of what the game is said to take.
# The loosest first.
OPERATORS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
ASSIGNMENTS = ["=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="]
STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
SIGN = r"\+\+|--|/\*|&&|\|\||<<|>>|[-+*/%|&^<>=!]=|."
TOKEN = re.compile(rf"\s+|//.*|({STRING}|\d[\w.]*|\w+|{SIGN})")


class Fault(Exception):
    pass


class Function(NamedTuple):
    result: str
    parameters: list[str]


def declared_in(header):
    """The natives and constants of the mock's header, each with its type."""
    names = {}
    for result, name, parameters in re.findall(r"(?m)^(\w+) (\w+)\((.*)\);", header):
        names[name] = Function(result, re.findall(r"(\w+) \w+", parameters))
    for kind, constants in re.findall(r"(?m)^const (\w+) (.*);", header):
        names |= dict.fromkeys(re.findall(r"(\w+) =", constants), kind)
    return names


def lint(script, natives):
    """Raises the first `Fault`."""
    Parser(script, natives).file()


class Parser:
    def __init__(self, script, natives):
        self.tokens, self.at = [], 0
        for number, line in enumerate(script.split("\n"), 1):
            if len(line.encode()) > LONGEST_LINE:
                raise Fault(f"line {number}: it is too long")
            self.tokens += [(token, number) for token in TOKEN.findall(line) if token]
        self.tokens.append(("", number))
        self.globals, self.locals, self.structs = dict(natives), {}, {}
        self.result, self.triggers = None, []

    def check(self, condition, complaint):
        if not condition:
            raise Fault(f"line {self.tokens[self.at - 1][1]}: {complaint}")

    def peek(self):
        return self.tokens[self.at][0]

    def take(self):
        self.check(self.peek(), "the script ends early")
        self.at += 1
        return self.tokens[self.at - 1][0]

    def accept(self, *tokens):
        return self.take() if self.peek() in tokens else None

    def expect(self, token):
        self.check(self.accept(token), f"expected `{token}`, not `{self.peek()}`")

    def listed(self, item):
        """The items up to a closing bracket."""
        items = []
        while not self.accept(")"):
            if items:
                self.expect(",")
            items.append(item())
        return items

    def convert(self, given, wanted):
        self.check((given == "bool") == (wanted == "bool"), f"`{given}` does not convert to `{wanted}`")

    # Declarations

    def file(self):
        while self.peek():
            if self.accept("include"):
                self.take()
            elif self.accept("struct"):
                self.struct()
            else:
                self.variable_or_function()
        for name in self.triggers:
            self.check(self.globals.get(name) == Function("bool", ["bool", "bool"]), f"no trigger function is `{name}`")

    def is_at_declaration(self):
        return self.peek() == "const" or self.peek() in TYPES or self.peek() in self.structs

    def name(self):
        name = self.take()
        self.check(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII), f"`{name}` is not a name")
        self.check(name not in TYPES | KEYWORDS, f"`{name}` is reserved")
        return name

    def declare(self, scope):
        """A type and a name. An array has the type of its elements."""
        self.accept("const")
        self.check(self.is_at_declaration(), f"`{self.peek()}` is not a type")
        kind = self.take()
        if self.accept("["):
            self.expression()
            self.expect("]")
        name = self.name()
        self.check(scope is not self.globals or name.startswith(PREFIXES), f"`{name}` lacks the prefix")
        scope[name] = kind
        return name

    def initialiser(self, kind):
        if self.accept("="):
            self.convert(self.expression(), kind)
        self.expect(";")

    def struct(self):
        name, members = self.name(), {}
        self.check(name.startswith(PREFIXES), f"`{name}` lacks the prefix")
        self.expect("{")
        while not self.accept("}"):
            self.declare(members)
            self.expect(";")
        self.expect(";")
        self.structs[name] = members

    def variable_or_function(self):
        self.locals = {}
        name = self.declare(self.globals)
        self.result = self.globals[name]
        if not self.accept("("):
            return self.initialiser(self.result)
        parameters = self.listed(lambda: self.locals[self.declare(self.locals)])
        self.check(not self.structs.keys() & {self.result, *parameters}, "a struct cannot be passed")
        self.globals[name] = Function(self.result, parameters)
        if self.accept(";"):
            return
        self.expect("{")
        while self.is_at_declaration():
            self.initialiser(self.locals[self.declare(self.locals)])
        self.check(self.statements() == "return" or self.result == "void", f"`{name}` lacks a final `return`")

    # Statements

    def statements(self):
        """Those up to a closing brace. Returns the first word of the last."""
        last = None
        while not self.accept("}"):
            last = self.peek()
            self.statement()
        return last

    def block(self):
        self.expect("{")
        self.statements()

    def condition_and_block(self):
        self.expect("(")
        self.convert(self.expression(), "bool")
        self.expect(")")
        self.block()

    def statement(self):
        self.check(not self.is_at_declaration(), "a declaration must be at the top of its function")
        if self.accept("if"):
            self.condition_and_block()
            while self.accept("else"):
                if not self.accept("if"):
                    return self.block()
                self.condition_and_block()
        elif self.accept("while"):
            self.condition_and_block()
        elif self.accept("for"):
            self.expect("(")
            self.action(";")
            self.convert(self.expression(), "bool")
            self.expect(";")
            self.action(")")
            self.block()
        elif self.accept("return"):
            if self.result != "void":
                self.convert(self.expression(), self.result)
            self.expect(";")
        elif self.accept("break", "continue"):
            self.expect(";")
        else:
            self.action(";")

    def action(self, end):
        """A call, one assignment or nothing."""
        if self.peek() != end:
            kind = self.operand()
            if self.accept(*ASSIGNMENTS):
                self.check(kind not in self.structs, "a struct cannot be copied")
                self.convert(self.expression(), kind)
        self.expect(end)

    # Expressions. Each returns its type.

    def expression(self, level=0):
        if level == len(OPERATORS):
            return self.operand()
        left = self.expression(level + 1)
        while operator := self.accept(*OPERATORS[level].split()):
            right = self.expression(level + 1)
            wanted = {"&&": "bool", "||": "bool", "==": left, "!=": left}.get(operator, "int")
            self.convert(left, wanted)
            self.convert(right, wanted)
            left = "bool" if operator in ("==", "!=", "<", "<=", ">", ">=") else left
        return left

    def operand(self):
        token = self.take()
        if token in ("!", "-"):
            kind = self.operand()
            self.convert(kind, "bool" if token == "!" else "int")
        elif token == "(":
            kind = self.expression()
            self.expect(")")
        elif token[0].isdigit():
            kind = self.number(token)
        elif len(token) > 1 and token[0] == '"':
            kind = "string"
        else:
            kind = {"true": "bool", "false": "bool", "null": "null"}.get(token) or self.reference(token)
        return kind

    def number(self, token):
        self.check(re.fullmatch(r"(0|[1-9]\d*)(\.\d+)?", token), f"`{token}` is not a number")
        kind, end = ("fixed", 2**19) if "." in token else ("int", 2**31)
        self.check(float(token) < end, f"`{token}` is too large for `{kind}`")
        return kind

    def reference(self, name):
        kind = self.locals.get(name) or self.globals.get(name)
        self.check(kind, f"`{name}` is not declared")
        if isinstance(kind, Function):
            return self.call(name, kind)
        while token := self.accept("[", "."):
            if token == "[":
                self.convert(self.expression(), "int")
                self.expect("]")
            else:
                kind = self.structs.get(kind, {}).get(self.take())
                self.check(kind, "there is no such member")
        return kind

    def call(self, name, function):
        self.expect("(")
        if name == "TriggerCreate":
            self.triggers.append(self.peek().strip('"'))
        arguments = self.listed(self.expression)
        self.check(len(arguments) == len(function.parameters), f"`{name}` takes other arguments")
        for given, wanted in zip(arguments, function.parameters, strict=True):
            self.convert(given, wanted)
        return function.result
