"""From a kernel in Python to a WebAssembly module. `subset.py` says what a kernel may hold.

Visiting an expression either returns its value, if that is known now, or writes the code that leaves it on
the stack and returns its Kind. A value that comes from the kernel's objects is a Known: see `survey.py`.
"""

import ast
import builtins
import inspect
import operator
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any, NoReturn

from wagerlab.engine.wasm import binary, subset
from wagerlab.engine.wasm.binary import BOOL, FLOAT, INT, OPERATIONS, Block, Jump, Kind, Variable
from wagerlab.engine.wasm.survey import KERNEL, MEMORY, Known, Memory, Survey

_MOST_INSTRUCTIONS = 100_000  # which take about a second to translate and compile
_FOLDED = {"Mult": "mul", "Div": "truediv", "BitAnd": "and_", "BitOr": "or_", "BitXor": "xor", "NotEq": "ne"}
_FOLDED |= {"LtE": "le", "GtE": "ge", "Is": "is_", "IsNot": "is_not"}  # the rest are named alike
_COMPARISONS = ("Eq", "NotEq", "Lt", "LtE", "Gt", "GtE")
_SIGNS = (ast.Add, ast.Sub, ast.USub, ast.BitAnd, ast.BitOr, ast.BitXor)
_HARMLESS = (ast.Name, ast.Attribute, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Load, *_SIGNS)


class TooLarge(Exception):
    """The kernel would take too long to compile."""


class _Jumped(Exception):
    """What follows in this block can never run."""


@dataclass
class _Call:
    """A call that is being written out. `names` has each local's Variable, or its value if that is known."""

    function: Any
    assigned: Counter[str]
    end: Block
    names: dict[str, Any] = field(default_factory=dict)
    result: Variable | None = None


class _Returned(Exception):
    """A call has come to its one `return`, with the value in `args`."""


class Translator(ast.NodeVisitor):
    """Takes the survey of a function of one count, and writes its `code` and `variables`."""

    def __init__(self, survey: Survey) -> None:
        self._find, self._rely = survey.find, survey.rely
        self.code: list[binary.Instruction] = [b"\x20\x00", binary.CONVERSIONS[BOOL, INT]]
        self.variables: list[Variable] = []
        self._spare: dict[Kind, list[Variable]] = {kind: [] for kind in Kind}
        self._attributes: dict[int, Variable] = {}  # by address
        self._open: list[Block] = []
        self._calls: list[_Call] = []
        self._loops: list[tuple[Block, Block]] = []  # where `break` and `continue` lead
        self._handlers: list[Block] = []
        try:
            self._inline(KERNEL, [self._kept(INT)])
        except RecursionError:
            raise TooLarge from None

    def visit(self, node: ast.AST) -> Any:
        """Write out a node."""
        return _VISITORS.get(type(node), Translator.generic_visit)(self, node)

    def generic_visit(self, node: ast.AST) -> NoReturn:
        """Refuse what is not in the subset."""
        self._refuse(f"`{ast.unparse(node)}`")

    def _refuse(self, what: str) -> NoReturn:
        where = self._rely(getattr, self._calls[-1].function, "__qualname__")
        raise SyntaxError(f"A kernel cannot have {what}, as in {where}.")

    # Writing code

    def _emit(self, *instructions: binary.Instruction) -> None:
        self.code += instructions

    @contextmanager
    def _block(self, loop: bool = False) -> Iterator[Block]:
        """Make a block to jump to. If nothing does, it leaves no trace."""
        self._open.append(block := Block(loop, reached=loop))
        start = len(self.code)
        try:
            yield block
        except _Jumped:
            if loop or not block.reached:
                raise
        finally:
            if self._open.pop().reached:
                self.code.insert(start, block)
                self._emit(binary.END)

    def _jump(self, to: Block) -> NoReturn:
        self._emit(Jump(to))
        to.reached = True
        raise _Jumped

    def _jump_if(self, test: ast.expr, holds: bool, to: Block, strict: bool = False) -> None:
        """Jump if a condition `holds`, or if it does not. With `strict` its parts must be true or false."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            return self._jump_if(test.operand, not holds, to)
        if isinstance(test, ast.BoolOp):
            decisive = isinstance(test.op, ast.Or)
            with self._block() as decided:
                for part in test.values[:-1]:
                    self._jump_if(part, decisive, to if decisive == holds else decided, strict)
                return self._jump_if(test.values[-1], holds, to, strict)
        elif self._kind(value := self._truth(self.visit(test), strict)) is value:
            self._emit(*[binary.NOT] * (not holds), Jump(to, conditional=True))
            to.reached = True
        elif value == holds:
            self._jump(to)

    def _truth(self, value: Any, strict: bool = False) -> Any:
        if strict and self._kind(value) is not BOOL:
            self._refuse("a number as the value of `and` or `or`")
        return self._push(value, BOOL) if isinstance(value, Kind) else self._rely(bool, value)

    def _kind(self, value: object) -> Kind:
        kind: Kind | None = value if isinstance(value, Kind) else self._rely(_kind_of, value)
        return kind or self._refuse(f"{self._rely(repr, value)} for a number")

    def _push(self, value: Any, kind: Kind | None = None, at: int | None = None) -> Kind:
        """Have a value on the stack as this kind. `at` is where its code ended, if more has followed."""
        own, at = self._kind(value), len(self.code) if at is None else at
        kind = kind or own
        if value is not own:
            self.code.insert(at, (binary.Number if type(value) is Known else binary.constant)(value, kind))
        elif own is not kind:
            self.code.insert(at, binary.CONVERSIONS[own, kind])
        return kind

    def _local(self, kind: Kind) -> Variable:
        if not self._spare[kind]:
            self.variables.append(Variable(kind, len(self.variables) + 1))
            return self.variables[-1]
        return self._spare[kind].pop()

    def _set(self, variable: Variable, value: Any) -> Variable:
        if self._push(value) is not variable.kind:
            self._refuse("a variable that changes its type")
        self._emit(variable.set())
        return variable

    def _kept(self, value: Any) -> Any:
        """Return a known value as it is, and move any other from the stack to a new local."""
        return self._set(self._local(value), value) if isinstance(value, Kind) else value

    def _read(self, held: Any) -> Any:
        if not isinstance(held, Variable):
            return held
        self._emit(held)
        return held.kind

    def _free(self, *held: Any) -> None:
        for variable in (each for each in held if isinstance(each, Variable)):
            self._spare[variable.kind].append(variable)

    def _attribute(self, owner: Any, name: str) -> Any:
        """Return the Variable or the value of an attribute."""
        if not (place := self._rely(_place_of, MEMORY, owner, name)):
            return self._find(getattr, owner, name)
        address, kind = place
        if address not in self._attributes:
            self.variables.append(Variable(kind, len(self.variables) + 1, address))
            self._attributes[address] = self.variables[-1]
        return self._attributes[address]

    def _place(self, node: ast.Attribute | ast.Subscript) -> Any:
        """Return an attribute's or an item's Variable or value, or push its address and return an Item."""
        owner = self.visit(node.value)
        if isinstance(node, ast.Attribute):
            return self._attribute(owner, node.attr)
        index, added = node.slice, None
        if isinstance(index, ast.BinOp) and isinstance(index.op, ast.Add):
            added, index = index.right, index.left
        first = self._kept(self.visit(index))
        second = self._kept(self.visit(added)) if added else 0
        varies = isinstance(first, Variable) or isinstance(second, Variable)
        if not varies and self._rely(isinstance, owner, tuple):
            return self._find(operator.getitem, owner, self._find(operator.add, first, second))
        address, dtype = self._rely(Memory.place, MEMORY, owner)
        self._push(self._read(first), INT)
        if isinstance(second, Variable) or (skipped := self._rely(int, second)) < 0:
            self._emit(OPERATIONS[self._push(self._read(second), INT)]["Add"])
            skipped = 0
        self._free(first, second)
        to_address, item = binary.item(dtype, address, skipped)  # a load adds a constant for nothing
        self._emit(to_address)
        return item

    # Expressions

    def visit_Constant(self, node: ast.Constant) -> Any:
        return node.value

    def visit_Name(self, node: ast.Name) -> Any:
        call = self._calls[-1]
        if node.id in call.names:
            return self._read(call.names[node.id])
        return self._find(_global, call.function, node.id)

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> Any:
        if not isinstance(place := self._place(node), binary.Item):
            return self._read(place)
        self._emit(place.load)
        return place.kind

    visit_Subscript = visit_Attribute

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        return self._operate(node.op, node.left, node.right)

    def visit_Compare(self, node: ast.Compare) -> Any:
        if len(node.ops) > 1:
            self.generic_visit(node)
        return self._operate(node.ops[0], node.left, node.comparators[0])

    def _operate(self, op: ast.AST, first: ast.expr, second: ast.expr) -> Any:
        name, left, between, right = type(op).__name__, self.visit(first), len(self.code), self.visit(second)
        if not isinstance(left, Kind) and not isinstance(right, Kind):
            return self._find(getattr(operator, _FOLDED.get(name, name.lower())), left, right)
        kinds = {self._kind(left), self._kind(right)}
        if name == "FloorDiv" and left is FLOAT and self._rely(operator.eq, right, 1):
            self._emit(OPERATIONS[FLOAT]["floor"])
            return FLOAT
        kind = FLOAT if FLOAT in kinds or name == "Div" else INT
        kind = BOOL if kinds == {BOOL} and name in OPERATIONS[BOOL] else kind
        self._push(right, kind)
        self._push(left, kind, between)
        if kind is INT and name in ("FloorDiv", "Mod"):
            divisor = self._kept(INT)
            return self._inline(
                _floor_division if name == "FloorDiv" else _modulo, [self._kept(INT), divisor]
            )
        self._emit(OPERATIONS[kind].get(name) or self._refuse(f"{name} of a {kind.name.lower()}"))
        return BOOL if name in _COMPARISONS else kind

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if isinstance(node.op, ast.Invert):
            return self._operate(ast.BitXor(), node.operand, ast.Constant(-1))
        if isinstance(node.op, ast.USub):
            return self._operate(ast.Mult(), node.operand, ast.Constant(-1))
        if not isinstance(node.op, ast.Not):
            self.generic_visit(node)
        if (holds := self._truth(self.visit(node.operand))) is not BOOL:
            return not holds
        self._emit(binary.NOT)
        return BOOL

    def visit_BoolOp(self, node: ast.BoolOp) -> Any:
        return self._choose(node, ast.Constant(True), ast.Constant(False), strict=True)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        if isinstance(node.test, ast.BoolOp) or not (_is_harmless(node.body) and _is_harmless(node.orelse)):
            return self._choose(node.test, node.body, node.orelse)
        if not isinstance(test := self._kept(self._truth(self.visit(node.test))), Variable):
            return self.visit(node.body if test else node.orelse)
        if (kind := self._push(self.visit(node.body))) is not self._push(self.visit(node.orelse)):
            self._refuse(f"two types in `{ast.unparse(node)}`")
        self._emit(test, binary.SELECT)  # working out both spares a branch that may be guessed wrong
        self._free(test)
        return kind

    def _choose(self, test: ast.expr, one: ast.expr, other: ast.expr, strict: bool = False) -> Any:
        with self._block() as done:
            with self._block() as otherwise:
                self._jump_if(test, False, otherwise, strict)
                value = self.visit(one)
                if not otherwise.reached:
                    return value
                result = self._kept(self._push(value))
                self._jump(done)
            value = self.visit(other)
            if not done.reached:
                return value
            self._set(result, value)
        self._free(result)
        return self._read(result)

    def visit_Call(self, node: ast.Call) -> Any:
        function = self._rely(_primitive, called := self.visit(node.func))
        if node.keywords:
            self.generic_visit(node)
        if function in (min, max):
            best = self._kept(self.visit(node.args[0]))
            for other in node.args[1:]:
                pair = [best, self._kept(self.visit(other))]
                best = self._kept(self._inline(_lesser if function is min else _greater, pair))
            self._free(best)
            return self._read(best)
        given = [self._kept(self.visit(argument)) for argument in node.args]
        if not function:
            return self._inline(called, given)
        if not any(isinstance(each, Variable) for each in given):
            return self._find(function, *given)
        if function is abs and given[0].kind is not FLOAT:
            return self._inline(_magnitude, given)
        if function is subset.top_bits:
            return self._inline(_top_bits, given)
        kind, operation = _PRIMITIVES[function]
        for each in given:
            self._push(self._read(each), kind)
        self._emit(*[OPERATIONS[kind][operation]] if operation else [])
        self._free(*given)
        return kind

    def _inline(self, function: Any, given: list[Any]) -> Any:
        """Write out a call. Each argument is a known value, or a local that the call may have."""
        if self._rely(isinstance, function, MethodType):
            given = [self._find(getattr, function, "__self__"), *given]
            function = self._find(getattr, function, "__func__")
        origin = self._rely(_origin, function)
        if not origin or any(call.function is function for call in self._calls):
            self._refuse(f"a call of {self._rely(repr, function)}")
        if len(self.code) > _MOST_INSTRUCTIONS:
            raise TooLarge
        definition, assigned = _definition(*origin)
        try:
            with self._block() as end:
                self._calls.append(call := _Call(function, assigned, end))
                for parameter, held in zip(definition.args.args, given, strict=True):
                    changes = assigned[parameter.arg] and not isinstance(held, Variable)
                    call.names[parameter.arg] = self._kept(self._push(held)) if changes else held
                self._run(definition.body)
            return self._read(call.result)
        except _Returned as returned:
            return returned.args[0]
        finally:
            self._free(self._calls.pop().result, *call.names.values())

    # Statements

    def _run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            self.visit(statement)

    def visit_Pass(self, node: ast.Pass) -> None:
        pass

    def visit_Expr(self, node: ast.Expr) -> None:
        if isinstance(self.visit(node.value), Kind):
            self._emit(binary.DROP)

    def visit_Assign(self, node: ast.Assign) -> None:
        (first, *_), value = node.targets, node.value
        if isinstance(first, ast.Tuple) and isinstance(value, ast.Tuple) and len(node.targets) == 1:
            values = [self._kept(self.visit(each)) for each in value.elts]
            pairs = list(zip(first.elts, values, strict=True))
        else:
            values = [self._kept(self.visit(value))]
            pairs = [(target, values[0]) for target in node.targets]
        for target, held in pairs:
            self._assign(target, held)
        self._free(*values)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self._assign(node.target, held := self._kept(self._operate(node.op, node.target, node.value)))
        self._free(held)

    def _assign(self, target: ast.expr, held: Any) -> None:
        call = self._calls[-1]
        if isinstance(target, ast.Name):
            if isinstance(place := call.names.get(target.id), Variable):
                self._set(place, self._read(held))
            elif call.assigned[target.id] == 1 and not isinstance(held, Variable):
                call.names[target.id] = held
            else:
                call.names[target.id] = self._kept(self._push(self._read(held)))
        elif not isinstance(target, ast.Attribute | ast.Subscript):
            self.generic_visit(target)
        elif isinstance(place := self._place(target), Variable):
            self._set(place, self._read(held))
        elif isinstance(place, binary.Item) and self._push(self._read(held)) is place.kind:
            self._emit(place.store)
        else:
            self._refuse(f"a change to `{ast.unparse(target)}`, which is a constant or of another type")

    def visit_If(self, node: ast.If) -> None:
        with self._block() as done:
            with self._block() as otherwise:
                self._jump_if(node.test, False, otherwise)
                self._run(node.body)
                if not otherwise.reached:
                    return
                if node.orelse:
                    self._jump(done)
            self._run(node.orelse)

    def visit_While(self, node: ast.While) -> None:
        with self._block() as done:  # the test stands before the loop and at its end, for one jump a turn
            self._jump_if(node.test, False, done)
            with self._block(loop=True) as top:
                self._turn(node, done)
                self._jump_if(node.test, True, top)

    def visit_For(self, node: ast.For) -> None:
        over = node.iter
        if isinstance(over, ast.Call) and getattr(over.func, "id", "") == "range" and len(over.args) < 3:
            first, end = [0, *(self._kept(self.visit(bound)) for bound in over.args)][-2:]
            if Variable in (type(first), type(end)) or (items := self._rely(_unrolled, first, end)) is None:
                return self._count(node, self._kept(self._push(self._read(first), INT)), end)
        elif self._rely(isinstance, listed := self.visit(over), tuple):
            items = [self._find(operator.getitem, listed, at) for at in range(self._rely(len, listed))]
        else:
            self.generic_visit(over)
        with self._block() as done:
            for item in items:
                self._assign(node.target, item)
                self._turn(node, done)

    def _count(self, node: ast.For, counter: Variable, end: Any) -> None:
        def jump_if(comparison: str, to: Block) -> None:
            self._emit(counter)
            self._emit(OPERATIONS[self._push(self._read(end), INT)][comparison], Jump(to, conditional=True))
            to.reached = True

        with self._block() as done:
            jump_if("GtE", done)
            with self._block(loop=True) as top:
                self._assign(node.target, counter)
                self._turn(node, done)
                self._emit(counter, binary.constant(1, INT), OPERATIONS[INT]["Add"], counter.set())
                jump_if("Lt", top)
        self._free(counter, end)

    def _turn(self, node: ast.For | ast.While, done: Block) -> None:
        if node.orelse:
            self._refuse("`else` after a loop")
        with self._block() as onward:
            self._loops.append((done, onward))
            try:
                self._run(node.body)
            finally:
                self._loops.pop()

    def visit_Break(self, node: ast.Break) -> None:
        self._jump(self._loops[-1][0])

    def visit_Continue(self, node: ast.Continue) -> None:
        self._jump(self._loops[-1][1])

    def visit_Return(self, node: ast.Return) -> None:
        call, value = self._calls[-1], node.value and self.visit(node.value)
        if not any(block.reached for block in self._open[self._open.index(call.end) :]):
            raise _Returned(value)
        if value is not None:
            call.result = self._set(call.result or self._local(self._kind(value)), value)
        self._jump(call.end)

    def visit_Try(self, node: ast.Try) -> None:
        if len(node.handlers) != 1 or node.orelse or node.finalbody:
            self.generic_visit(node)
        with self._block() as done:
            with self._block() as handler:
                self._handlers.append(handler)
                try:
                    self._run(node.body)
                finally:
                    self._handlers.pop()
                self._jump(done)
            self._run(node.handlers[0].body)

    def visit_Raise(self, node: ast.Raise) -> None:
        self._jump(self._handlers[-1] if self._handlers else self._refuse("`raise` outside a `try`"))


_VISITORS: dict[type, Callable[[Translator, Any], Any]] = {
    getattr(ast, name[6:]): visit for name, visit in vars(Translator).items() if name.startswith("visit_")
}


# What the translator asks of a kernel's values


def _kind_of(value: object) -> Kind | None:
    if isinstance(value, int):
        return BOOL if isinstance(value, bool) else INT if value.bit_length() <= 64 else None
    return FLOAT if isinstance(value, float) else None


def _place_of(memory: Memory, owner: object, name: str) -> object:
    """Return the address and the kind of an attribute, if it is a variable."""
    kind = hasattr(type(owner), name) and _kind_of(value := getattr(owner, name))
    return kind and (memory.place([value], (id(owner), name))[0], kind)


def _global(function: FunctionType, name: str) -> object:
    if name.startswith("_number_"):
        return _without_numbers(function.__globals__["__source__"])[1][int(name[8:])]
    return function.__globals__[name] if name in function.__globals__ else getattr(builtins, name)


def _primitive(function: object) -> object:
    return function if function in _PRIMITIVES or function in (min, max) else None


def _unrolled(first: int, end: int) -> range | None:
    return range(first, end) if end - first <= subset.MOST_UNROLLED else None


def _origin(function: object) -> tuple[str, int] | None:
    """Return the source that a function is in, and its first line."""
    if not isinstance(function, FunctionType):
        return None
    generated = function.__globals__.get("__source__")
    source = _without_numbers(generated)[0] if generated else _source(function.__module__)
    return source, function.__code__.co_firstlineno


@lru_cache(maxsize=32)
def _without_numbers(source: str) -> tuple[str, list[float]]:
    """Return generated source with a name in place of each number, so that it is alike for any; and those."""
    parts = re.split(r"(?<![\w.])(\d[\d.]*(?:e[-+]?\d+)?)(?![\w.])", source)
    numbers = [int(text) if text.isdigit() else float(text) for text in parts[1::2]]
    parts[1::2] = [f"_number_{at}" for at in range(len(numbers))]
    return "".join(parts), numbers


@lru_cache(maxsize=512)
def _is_harmless(node: ast.expr) -> bool:
    return all(isinstance(part, _HARMLESS) for part in ast.walk(node))


@lru_cache(maxsize=64)
def _source(module: str) -> str:
    return inspect.getsource(sys.modules[module])


@lru_cache(maxsize=512)
def _definition(source: str, line: int) -> tuple[ast.FunctionDef, Counter[str]]:
    """Return the function that starts on a line, parsed alone, with how often it assigns to each name."""
    rest = source.split("\n", line - 1)[-1]
    indent = len(rest) - len(rest.lstrip())
    text = re.split(rf"\n(?= {{0,{indent}}}[^\s)#])", rest, maxsplit=1)[0]
    nodes = list(ast.walk(ast.parse("if True:\n" * (indent > 0) + text)))
    assigned = Counter(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return next(node for node in nodes if isinstance(node, ast.FunctionDef)), assigned


# What WebAssembly lacks is written in the subset, from two instructions that Python lacks.


def _quotient(top: int, bottom: int) -> int:
    return abs(top) // abs(bottom) * (1 if (top < 0) == (bottom < 0) else -1)


def _unsigned_shift(number: int, bits: int) -> int:
    return subset.top_bits(number, 64 - bits)


def _floor_division(top: int, bottom: int) -> int:
    toward_zero = _quotient(top, bottom)
    return toward_zero - ((toward_zero * bottom != top) & (top ^ bottom < 0))


def _modulo(top: int, bottom: int) -> int:
    return top - _floor_division(top, bottom) * bottom


def _top_bits(number: int, bits: int) -> int:
    return _unsigned_shift(number, 64 - bits)


def _magnitude(number: int) -> int:
    return -number if number < 0 else number + 0


def _lesser(one: float, other: float) -> float:
    return other if other < one else one


def _greater(one: float, other: float) -> float:
    return other if one < other else one


# For each: the kind that it takes and gives, and the instruction besides any conversion.
_PRIMITIVES: dict[Any, tuple[Kind, str]] = {
    **dict.fromkeys((int, len, subset.wrapped, subset.top_bits), (INT, "")),
    float: (FLOAT, ""),
    abs: (FLOAT, "abs"),
    subset.lowest_bit: (INT, "lowest_bit"),
    subset.bit_count: (INT, "bit_count"),
    _quotient: (INT, "quotient"),
    _unsigned_shift: (INT, "unsigned_shift"),
}
