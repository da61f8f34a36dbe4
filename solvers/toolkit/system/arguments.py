"""Refusing an argument of the wrong type, by the annotations of a public call.

Only the name that a package exports is wrapped. Our own calls go to the function itself, so the
engines' loops pay nothing.
"""

import functools
import inspect
import operator
import sys
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypeVar, cast

from tenfold.errors import InputError, TenfoldError

F = TypeVar("F", bound=Callable[..., Any])
Test = Callable[[Any], bool]

_WORDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "True or False",
    "NoneType": "None",
    "bytes": "bytes",
    "PathLike": "a path",
    "Callable": "a function",
    "Mapping": "a dict",
    "Iterable": "a list",
    "Sequence": "a list",
    "type": "a class",
}
# By which a value stands in for a number, a text, a list, a path or a file.
_WAYS = ("__index__", "__float__", "__iter__", "__fspath__", "read")


class _Parameter(NamedTuple):
    test: Test
    wanted: str
    default: object

    def may_serve(self, value: object) -> bool:
        """Many an option takes "2" or 2.0 for 2, False for None, or an array for a pair.

        Only the function knows which, so such a value is refused once the call has failed.
        """
        if isinstance(value, float) and value.is_integer() and self.test(int(value)):
            return True
        is_optional = self.default is not inspect.Parameter.empty
        return is_optional and (value is None or any(hasattr(value, way) for way in _WAYS))


def _name(kind: type) -> str:
    if kind.__name__ in _WORDS:
        return _WORDS[kind.__name__]
    package, *below = kind.__module__.split(".")
    if package == "tenfold" and below and below[0] != "toolkit":
        return f"a {below[0]}.{kind.__name__}"
    return f"{'an' if kind.__name__[0] in 'aeiouAEIOU' else 'a'} {kind.__name__}"


def _anything(value: object) -> bool:
    return True


def _rule(hint: Any, names: dict[str, Any]) -> tuple[Test, str]:
    """Return the test of a type, and its name. What cannot be tested passes."""
    if isinstance(hint, str | typing.ForwardRef):
        try:
            return _rule(
                eval(hint if isinstance(hint, str) else hint.__forward_arg__, names), names
            )
        except NameError:  # it is imported for the type checker only
            return _anything, "anything"
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in (typing.Union, types.UnionType):
        tests, wanted = zip(*(_rule(part, names) for part in parts), strict=True)
        return lambda value: any(test(value) for test in tests), " or ".join(dict.fromkeys(wanted))
    if kind is typing.Annotated:  # a whole number and its range
        span = parts[1]
        wanted_number = f"a whole number from {span[0]:,} to {span[-1]:,}"
        return lambda value: _is_whole(value) and operator.index(value) in span, wanted_number
    if kind is typing.Literal:
        return _rule(type(parts[0]), names)
    if isinstance(kind, TypeVar):
        return _rule(names.get(f"~{kind.__name__}") or kind.__bound__ or Any, names)
    if kind is None:
        return _rule(type(None), names)
    if not isinstance(kind, type) or kind in (Any, inspect.Parameter.empty):
        return _anything, "anything"
    if kind in (int, float, bool):
        return _number_test(kind), _name(kind)
    if kind is type and parts:
        base = typing.get_origin(parts[0]) or parts[0]
        return lambda value: isinstance(value, type) and issubclass(value, base), "a class of one"
    if kind is tuple and parts and ... not in parts:
        return _fixed_tuple([_rule(part, names) for part in parts])
    if issubclass(kind, Mapping):
        return (
            lambda value: isinstance(value, Mapping) and all(isinstance(key, str) for key in value),
            "a dict with text for keys",
        )
    if parts and issubclass(kind, Iterable) and kind.__module__ in ("builtins", "collections.abc"):
        return _collection(kind, *_rule(parts[0], names))
    if getattr(kind, "_is_protocol", False) and not getattr(kind, "_is_runtime_protocol", False):
        return _anything, "anything"
    return lambda value: isinstance(value, kind), _name(kind)


def _number_test(kind: type) -> Test:
    """numpy's numbers pass too, and 0 and 1 for a flag."""
    if kind is bool:
        return lambda value: (
            hasattr(value, "real") and getattr(value, "ndim", 0) == 0 and value in (0, 1)
        )
    return _is_whole if kind is int else lambda value: isinstance(value, Real) or _is_whole(value)


def _is_whole(value: Any) -> bool:
    try:
        operator.index(value)
    except TypeError:
        return False
    return True


def _fixed_tuple(rules: list[tuple[Test, str]]) -> tuple[Test, str]:
    def test(value: Any) -> bool:
        fits = isinstance(value, tuple | list) and len(value) == len(rules)
        return fits and all(rule[0](item) for rule, item in zip(rules, value, strict=True))

    return test, f"({', '.join(rule[1] for rule in rules)})"


def _collection(kind: type, item_test: Test, item: str) -> tuple[Test, str]:
    """Only the first item is tested, and none of an iterator: a batch checks its own."""

    def test(value: Any) -> bool:
        if isinstance(value, str | bytes) or not isinstance(value, Iterable):
            return False
        if isinstance(value, tuple | list):
            return not value or item_test(value[0])
        return kind is Iterable or hasattr(value, "__getitem__")

    return test, f"a list, each item {item}"


def _rules_of(function: Callable[..., Any], bound: Mapping[str, Any]) -> dict[str, _Parameter]:
    names = {**getattr(inspect.unwrap(function), "__globals__", {}), **bound}
    return {
        name: _Parameter(*_rule(parameter.annotation, names), parameter.default)
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def refusal(name: str, wanted: str, value: object) -> InputError:
    found = "None" if value is None else _name(type(value))
    if isinstance(value, list | tuple):
        found = f"a list that begins with {_name(type(value[0]))}" if value else "an empty list"
    if isinstance(value, str | int | float) and len(shown := repr(value)[:50]) < 50:
        found = shown
    hint = (
        "; read it with Position.parse" if isinstance(value, str) and "Position" in wanted else ""
    )
    return InputError(f"{name} must be {wanted}, not {found}{hint}")


def checked(
    function: F,
    like: Callable[..., Any] | None = None,
    bound: Mapping[str, Any] | None = None,
    on_failure: bool = False,
    explain: Callable[..., None] | None = None,
) -> F:
    """Return `function` with its arguments' types checked.

    The annotations are those of `like`, if given, and `bound` maps a type variable such as "~P" to
    its class. With `on_failure` the check waits for an error, for a call that loops depend on.
    After an error, `explain` gets the arguments too, and may raise a better one.
    """
    rules = functools.cache(lambda: _rules_of(like or function, bound or {}))  # not at import

    def check(arguments: tuple[Any, ...], options: dict[str, Any], has_failed: bool) -> None:
        known = rules()
        for name, value in (*zip(known, arguments, strict=False), *options.items()):
            rule = known.get(name)
            if rule is None or value is rule.default:
                continue
            if not rule.test(value) and (has_failed or not rule.may_serve(value)):
                raise refusal(name, rule.wanted, value) from None

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        if not on_failure:
            check(arguments, options, has_failed=False)
        try:
            return function(*arguments, **options)
        except TenfoldError:
            raise
        except (TypeError, AttributeError, LookupError, ValueError):
            check(arguments, options, has_failed=True)
            if explain is not None:
                explain(*arguments, **options)
            raise

    return cast(F, call)


def exported(function: Any, package: str) -> Any:
    """Return a function of `package`'s as its users get it. Anything else stays as it is."""
    if not inspect.isroutine(function):
        return function
    wrapper = checked(function)
    wrapper.__module__ = package  # where pickle will find it
    return wrapper


def check_exports(package: str) -> None:
    """Check the arguments of every function in a package's `__all__`."""
    names = vars(sys.modules[package])
    for name in names["__all__"]:
        if name in names:
            names[name] = exported(names[name], package)
