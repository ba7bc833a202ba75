"""Exact facts about each token, which a small model would take too long to work out for itself.

A clue is a tuple that starts with its name. The model has a vector for its hash, so changing what a clue says
needs a new `CLUES_VERSION` and a new model.
"""

from collections import Counter
from functools import lru_cache
from itertools import chain

from sapflow.encoding.repair.expressions import Expressions, bare, main_token, word_of, wrapped
from sapflow.encoding.repair.method import Method, Part, Variable
from sapflow.encoding.repair.surroundings import Surroundings, runs_around
from sapflow.syntax.flow import Flow
from sapflow.syntax.words import split_words

CLUES_VERSION = 2
Clue = tuple[object, ...]

BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
_HEADS = frozenset(("name", "field", "operator"))
_PUNCTUATION = frozenset("( ) { } ; , . ] [".split())


@lru_cache(maxsize=50_000)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in split_words(name[:60])) or ("",)


@lru_cache(maxsize=50_000)
def _likeness(name: str, other: str) -> int:
    ours, theirs = _words(name), _words(other)
    if not other or "_" in name[-3:]:
        return 0
    if ours == theirs[-len(ours) :]:
        return 3 + (len(ours) == len(theirs))
    return 2 if set(ours) & set(theirs) else int(len(name) > 2 and name.lower() in other.lower())


def _shape(token: Part) -> str:
    return token.text if not token.category or token.text in ("0", "1") else token.category


def _place(part: Part) -> Clue:
    parent = part.up
    return parent.kind, part.role, parent.operator


class Clues:
    def __init__(self, method: Method, around: Surroundings, flow: Flow) -> None:
        self._method, self._around = method, around
        self._expressions = Expressions(method, around)
        self._verb = _words(method.function.name)[0]
        self._shapes = ["", *map(_shape, method.tokens), ""]
        self._runs = runs_around(method.texts)
        self._run_counts = Counter(chain(*self._runs))
        self._mentions = Counter(method.texts)
        seen = {index for each in flow for index in each.definitions}
        self._flow = {each.start: (each, index in seen) for index, each in enumerate(flow)}
        self._reads: dict[Variable, list[int]] = {}
        for token in method.tokens:
            is_stored = token.role == "left" and token.up.operator == "="
            if token.variable and not (token.declares or is_stored):
                self._reads.setdefault(token.variable, []).append(token.first)

    def of_unused(self, field: Variable) -> list[Clue]:
        words = _words(field.name)
        likeness = _likeness(field.name, self._method.function.name)
        return [
            ("unused", likeness),
            ("type", field.type),
            ("word", words[0]),
            ("last", words[-1]),
            ("text", field.name),
        ]

    def of(self, token: Part) -> list[Clue]:
        index = token.first
        before, shape, after = self._shapes[index : index + 3]
        clues = [("part", token.up.kind, token.role, shape), ("shapes", before, shape, after), self._familiarity(index)]
        clues += self._opening(token)
        if token.text in _PUNCTUATION:
            return clues + self._closing(token)
        is_head = token.role in _HEADS and not token.declares
        whole = wrapped(token.up if is_head or token.text in ("++", "--") else token)
        outer = wrapped(whole.up.up if whole.up.kind == "argument_list" else whole.up)
        clues += (("place", shape, *_place(whole)), ("outer", *_place(whole), *_place(outer)))
        if token.category:
            words = _words(token.text)
            clues += (("text", token.text), ("word", words[0]), ("last", words[-1]))
            clues.append(("mentions", token.category, min(self._mentions[token.text], 4)))
        if token.role == "operator" or token.text in ("++", "--"):
            clues += self._operation(token, outer)
        elif token.category == "VAR":
            clues += self._variable(token, whole)
        elif token.category == "INT" or token.text in ("true", "false", "null"):
            clues.append(("literal", token.text, self._verb, whole.up.kind))
            clues.append(("literal use", token.text, *self._use(whole)))
            clues.append(("literal name", token.text, _words(self._expressions.wanted(whole)[1])[-1]))
            clues.append(("literal in", token.text, *self._guard_of(whole)))
        return clues + self._closing(token)

    def _familiarity(self, index: int) -> Clue:
        """Whether the file has these tokens elsewhere, and whether it has another one between the same neighbours."""
        file, own, now = self._around.file_runs, self._around.own_runs, self._run_counts
        # The file lacks the runs that pass the method's ends. Below zero, they would give an injected bug away.
        three, five, gap, wide_gap = [
            max(0, file.get(run := each[index], 0) - own.get(run, 0) + now[run] - 1) for each in self._runs
        ]
        is_name = bool(self._method.tokens[index].category)
        return "familiar", is_name, min(three, 3), min(five, 2), min(gap - three, 2), min(wide_gap - five, 2)

    def _use(self, whole: Part) -> Clue:
        parent = whole.up
        if parent.kind == "argument_list":
            return word_of(parent.up.child("name") or parent.up.child("type")), parent.children.index(whole)
        other = parent.children[0] if whole is not parent.children[0] else parent.child("right") or parent
        return word_of(other), parent.operator, whole.role

    def _opening(self, token: Part) -> list[Clue]:
        """About the statement or the test that starts here."""
        clues: list[Clue] = []
        part = token
        while part.first == token.first and part.parent:
            if part.up.kind in BLOCKS and not part.text:
                siblings = part.up.operands
                place, size = siblings.index(part), (part.stop - part.first).bit_length()
                clues.append(("statement", part.kind, min(place, 3), min(len(siblings) - place, 3), part.up.up.kind))
                clues.append(("does", part.children[0].kind, size))
            elif part.kind in ("identifier", "method_invocation", "field_access", "unary_expression"):
                whole = wrapped(part)
                is_stored = whole.role in ("value", "right") or whole.up.kind == "return_statement"
                is_truth = is_stored and self._expressions.wanted(whole)[0] == ["boolean"]
                if is_truth or whole.role == "condition" or whole.up.operator in ("&&", "||", "!"):
                    tested = part.children[-1] if part.operator == "!" else part
                    is_negated = "!" in (part.operator, whole.up.operator)
                    word, outcome = word_of(tested), self._outcome(whole, tested.child("object") or tested)
                    clues.append(("test", is_negated, word, outcome[1]))
                    clues.append(("test word", is_negated, _words(word)[0], whole.up.operator, *outcome[:2]))
                    clues.append(("test end", is_negated, _words(word)[-1], whole.up.operator, *outcome[2:4]))
            part = part.up
        return clues[:5]

    def _closing(self, token: Part) -> list[Clue]:
        """About the expression that ends just before, after which something may be missing."""
        if not token.first or token.text in ("(", ".", "[", "{", "}") or token.category:
            return []
        part = self._method.tokens[token.first - 1]
        while part.up.stop == token.first and part.up.kind in ("argument_list", "method_invocation", "field_access"):
            part = part.up
        if self._expressions.type_of(part) != "int":
            return []
        return [("after", word_of(part), *_place(part)), ("after use", part.kind, *self._use(part))]

    def _outcome(self, test: Part, subject: Part) -> Clue:
        """What is done when the condition around `test` holds, and where `subject` is used again."""
        condition = test
        while condition.up.kind in ("binary_expression", "unary_expression", "parenthesized_expression"):
            condition = condition.up
        owner = condition.up
        branch = owner.child("consequence") or owner.child("body")
        if condition.role != "condition" or not branch:
            return owner.kind, self._verb if owner.kind == "return_statement" else ""
        last = (branch.operands or [branch])[-1] if branch.kind == "block" else branch
        action = last.kind if last.kind != "expression_statement" else last.children[0].kind
        if last.kind == "return_statement" or branch.text:
            action = "gives " + _shape(main_token(last.children[1] if last.children else last))
        name, texts = word_of(subject), self._method.texts

        def use(first: int, stop: int) -> str:
            if name not in texts[first:stop]:
                return ""
            following = "".join(texts[texts.index(name, first, stop) + 1 :][:1])
            return following if following in (".", "=", "[") else "used"

        places = (test.stop, condition.stop), (branch.first, branch.stop), (branch.stop, owner.up.stop)
        return owner.kind, action, *(use(*each) for each in places)

    def _guard_of(self, part: Part) -> Clue:
        for each in part.ancestors():
            if (condition := each.child("condition")) and condition.stop <= part.first:
                test = bare(condition)
                return each.kind, word_of(test) if test.operator else test.kind, each.up.up.kind
        return (part.up.up is self._method.root.child("body"),)

    def _operation(self, token: Part, outer: Part) -> list[Clue]:
        operation, operator, type_of = token.up, token.text, self._expressions.type_of
        left, right = bare(operation.children[0]), bare(operation.children[-1])
        shapes = _shape(main_token(left)), _shape(main_token(right))
        clues: list[Clue] = [
            ("types", operator, type_of(left), type_of(right)),
            ("left", operator, _words(word_of(left))[-1] if shapes[0] in ("VAR", "METHOD") else shapes[0], shapes[1]),
            ("right", operator, _words(word_of(right))[-1] if shapes[1] in ("VAR", "METHOD") else shapes[1]),
            ("operation use", operator, *self._use(wrapped(operation))),
        ]
        if operator in ("&&", "||"):
            ends = [_shape(main_token(each.children[-1])) if each.operator else "" for each in (left, right)]
            is_shared = self._method.texts[left.first] in self._method.texts[right.first : right.stop]
            clues.append(("joins", operator, *shapes, *ends, is_shared))
        if type_of(operation) == "boolean":
            subject = right if operator == "!" or left.text == "null" else left
            outcome = self._outcome(wrapped(operation), subject)
            clues.append(("outcome", operator, shapes[1], *outcome[:2]))
            clues.append(("subject", operator, shapes[1] == "null", outer.operator, *outcome[2:]))
        if (loop := operation.up).kind == "for_statement":
            start, step = loop.child("init"), loop.child("update")
            header = self._shapes[start.stop - 1] if start else "", self._shapes[step.stop] if step else ""
            clues.append(("loop", operator, *header, word_of(loop.child("condition")), shapes[1]))
        return clues

    def _variable(self, token: Part, whole: Part) -> list[Clue]:
        variable, index = token.variable, token.first
        clues: list[Clue] = []
        if found := self._flow.get(token.start):
            access, is_seen = found
            clues.append(
                ("flow", access.is_local, access.reads, access.writes, is_seen, min(len(access.definitions), 2))
            )
        if variable is None:
            return clues
        reads = self._reads.get(variable, [])
        earlier = sum(each < index for each in reads)
        clues.append(("type", variable.type))
        clues.append(("reads", variable.origin, token.declares, min(earlier, 3), min(len(reads) - earlier, 3)))
        if token.declares:
            return clues
        others = [each for each in self._method.locals_at(index) if each != variable]
        rivals = [each for each in others if each.type == variable.type]
        unread = [each for each in others if each not in self._reads]
        newer = [each for each in rivals if each.scope.start > variable.scope.start]
        waiting = [each for each in newer if self._reads.get(each, [index])[0] >= index]
        clues.append(("rivals", min(len(rivals), 3), min(len(newer), 2), bool(waiting), min(earlier, 1)))
        origins = sorted({(each.origin, each.type == variable.type) for each in unread})
        clues.append(("unread", min(len(reads), 2), *origins))
        types, name = self._expressions.wanted(whole)
        best = max((_likeness(each.name, name) for each in others), default=0)
        clues.append(("likeness", whole.up.kind, _likeness(variable.name, name), best))
        if any(types):
            suits = variable.type in types, any(each.type in types for each in others)
            clues.append(("suits", whole.up.kind, *suits, variable.type.islower(), types[0].islower()))
        siblings = [each for each in whole.up.children if self._method.text_of(each) == self._method.text_of(whole)]
        statement = next((each for each in token.ancestors() if each.up.kind in BLOCKS), token)
        repeats = self._method.texts[statement.first : statement.stop].count(token.text)
        clues.append(("repeated", whole.up.kind, len(siblings) > 1, min(repeats, 3)))
        use = self._use(whole)
        clues += (("type use", variable.type, *use), ("name use", _words(variable.name)[-1], *use))
        clues.append(
            ("type place", variable.type if variable.type.islower() else variable.type[-1:] == "]", *_place(whole))
        )
        return clues
