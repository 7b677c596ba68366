"""Python types as TypeScript, by what msgspec makes of them in JSON."""

import inspect
import json
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as types

from referee.messages import Message
from web.api.body import RequestBody

_SIMPLE: dict[type[types.Type], str] = {
    types.NoneType: "null",
    types.BoolType: "boolean",
    types.IntType: "number",
    types.FloatType: "number",
    types.StrType: "string",
    types.BytesType: "string",  # In base64.
}


class TypeScriptWriter:
    """Gives each type's expression, and collects the declarations of the classes that those name."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self._declared: dict[str, str] = {}

    @property
    def declarations(self) -> list[str]:
        return [self._declared[name] for name in sorted(self._declared)]

    def expression(self, annotation: Any) -> str:
        """Raises TypeError for a type that does not say what its JSON is, such as Any."""
        return self._expression(types.type_info(annotation), is_request=False)

    def _expression(self, kind: types.Type, is_request: bool) -> str:
        """An array in a request may be of any length, since scripts build them and the server checks."""
        match kind:
            case types.Metadata():
                return self._expression(kind.type, is_request)
            case types.CustomType() if kind.cls is Message:
                return "string"
            case types.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case types.UnionType():
                return " | ".join(dict.fromkeys(self._expression(each, is_request) for each in kind.types))
            case types.TupleType():
                items = [self._expression(each, is_request) for each in kind.item_types]
                return _array(" | ".join(dict.fromkeys(items))) if is_request else f"[{', '.join(items)}]"
            case types.CollectionType():
                return _array(self._expression(kind.item_type, is_request))
            case types.DictType():
                return f"Record<string, {self._expression(kind.value_type, is_request)}>"
            case types.EnumType() | types.StructType() | types.DataclassType():
                return self._name(kind)
        if type(kind) not in _SIMPLE:
            raise TypeError(f"{kind} has no TypeScript form")
        return _SIMPLE[type(kind)]

    def _name(self, kind: types.EnumType | types.StructType | types.DataclassType) -> str:
        name = kind.cls.__name__
        if name not in self._classes:
            self._classes[name] = kind.cls
            self._declared[name] = _comment(kind.cls) + self._declaration(name, kind)
        if self._classes[name] is not kind.cls:
            raise TypeError(f"two classes are named {name}")
        return name

    def _declaration(self, name: str, kind: types.EnumType | types.StructType | types.DataclassType) -> str:
        if isinstance(kind, types.EnumType):
            return f"export type {name} = {' | '.join(json.dumps(member.value) for member in kind.cls)};"
        is_request, lines, omits_defaults = issubclass(kind.cls, RequestBody), [], False
        if isinstance(kind, types.StructType):
            omits_defaults = kind.cls.__struct_config__.omit_defaults
            if kind.tag_field:
                lines.append(f"  {kind.tag_field}: {json.dumps(kind.tag)};\n")
        for field in kind.fields:
            is_unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
            mark = "?" if not field.required and (is_request or omits_defaults or is_unset) else ""
            lines.append(f"  {field.encode_name}{mark}: {self._expression(field.type, is_request)};\n")
        if not lines:
            return f"export type {name} = Record<string, never>;"
        return f"export interface {name} {{\n{''.join(lines)}}}"


def _array(item: str) -> str:
    return f"({item})[]" if " | " in item else f"{item}[]"


def _comment(kind: type) -> str:
    """The first line of the class's docstring, unless Python made it up, as it does for a dataclass."""
    written = vars(kind).get("__doc__") or ""
    is_made_up = written.startswith(f"{kind.__name__}(") or written == "An enumeration."
    return f"/** {inspect.cleandoc(written).splitlines()[0]} */\n" if written and not is_made_up else ""
