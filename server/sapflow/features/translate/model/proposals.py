"""The model's code for a gap, or for every method."""

import re
from collections.abc import Mapping
from textwrap import dedent
from typing import TYPE_CHECKING

from sapflow.features.translate.model.bare import bare_method
from sapflow.features.translate.model.methods import UntranslatedError, translate_method
from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.assembly import original_text
from sapflow.features.translate.rules.context import Draft
from sapflow.languages import Language
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

if TYPE_CHECKING:
    from sapflow.inference.translator import Translator

_MODIFIERS = re.compile(
    r"(?:(?:@Override|public|protected|private|internal|static|final|sealed|virtual|override|default)\s+)*"
)
_SHARED_MODIFIERS = re.compile(r"\b(?:public|protected|private|static)\s")
_WORD_OUTSIDE_TEXT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*|/\*(?s:.*?)\*/|(?<![.\w])(\w+)""")


class Proposer:
    def __init__(
        self, source: Source, target: Language, translator: "Translator", namespaces: Mapping[str, str]
    ) -> None:
        """`namespaces` says where each type of the target's library is."""
        self._source, self._target, self._translator = source, target, translator
        own = {each.name for each in source.outline.types}
        self._namespaces = {name: namespace for name, namespace in namespaces.items() if name not in own}
        self._made: dict[Span, str | None] = {}

    def _translated(self, code: str) -> str:
        function = parse_function(self._source.language, code)
        if not (method := function and bare_method(function)):
            raise UntranslatedError("the model reads only methods and statements")
        text = translate_method(method, self._target, self._translator)
        # A name that was only copied may be the user's.
        copied = set(re.findall(r"\w+", code)) - self._translator.library.get(self._target.name, frozenset())

        def with_import(found: re.Match[str]) -> str:
            is_library = (word := found[1]) in self._namespaces and word not in copied
            return marks.imported(self._namespaces[word], word) if is_library else found[0]

        return _WORD_OUTSIDE_TEXT.sub(with_import, text)

    def propose(self, span: Span, kind: str) -> str | None:
        if span in self._made:
            return self._made[span]
        code = original_text(self._source, span)
        try:
            if kind == "statement":
                text = self._translated(f"void run() {{\n{code}\n}}")
                return dedent(text[text.index("{") + 1 : text.rindex("}")]).strip()
            if kind == "member" and (method := self._method_at(span)):
                head = method.code[: method.own_name.start].decode()
                return "".join(_SHARED_MODIFIERS.findall(head)) + self._translated(code)
        except UntranslatedError:
            pass
        return None

    def _method_at(self, span: Span) -> Function | None:
        methods = (each for each in self._source.outermost_functions if each.node.type == "method_declaration")
        return next((each for each in methods if each.span == span and each.has_body), None)

    def taking_every_method(self, draft: Draft) -> Draft:
        """Each method becomes a gap, whose proposal has the modifiers that the rules gave it."""
        body = draft.body
        for function in self._source.outermost_functions:
            opener, closer = marks.edges(function.node)
            start, end = body.find(opener), body.find(closer)
            by_rules = marks.plain(body[start:end])
            # A getter that became a property stays one, since its setter has gone into it.
            if start < 0 or not self._method_at(function.span) or not re.match(r"[^{=]*\(|$", by_rules):
                continue
            try:
                text = self._translated(original_text(self._source, function.span))
                is_entry = function.name == "Main"
                head = by_rules.partition("{")[0] if is_entry else _MODIFIERS.findall(by_rules)[0]
                self._made[function.span] = re.sub(r"\n *", "\n", head) + text[text.index("{") if is_entry else 0 :]
                reason = "it is left to the model"
            except UntranslatedError as error:
                self._made[function.span], reason = None, str(error)
            body = body[:start] + marks.gap(function.node, "member", reason) + body[end + len(closer) :]
        return draft._replace(body=body)
