"""Carrying out a plan. Code compares, tests and passes values on; the model only words each call."""

import re
from dataclasses import replace
from decimal import Context

from crews.calling.relevance import computes
from crews.jobs.chains import stand_in
from crews.jobs.conditions import TESTS, is_met
from crews.jobs.currencies import CODES, is_exchange, is_needless, with_codes
from crews.jobs.desk import Desk, Stuck
from crews.jobs.formulas import needs_formula, term, value_of, write_formula
from crews.jobs.looking import look_up
from crews.jobs.orders import call_for
from crews.jobs.plans import Plan
from crews.jobs.text import CODE, FIGURE, REFERENCE, numbers_in
from crews.jobs.values import Value, best, is_record, values_in
from crews.models.chat import Call


class Work:
    def __init__(self, desk: Desk, plan: Plan) -> None:
        self._desk, self._plan = desk, plan
        self._steps: list[str] = []
        self._values: list[Value] = []  # one for each of those
        self.findings: list[str] = []

    def carry_out(self) -> None:
        plan = self._plan
        for step in plan.look_up:
            if value := self._found(step):
                self._steps.append(step)
                self._values.append(value)
        if plan.kind in ("calculate", "derive"):
            self._act(plan.orders, self._calculated())
        elif plan.kind in ("compare", "choose"):
            winner = self._compared()
            self._act(plan.orders[winner : winner + 1], None, self._values[winner])
        elif plan.only_if and not self._holds():
            self.findings.append(f"So I did no more, as the condition does not hold: {plan.condition}.")
        else:
            self._act(plan.orders, self._values[-1] if self._values else None)
        if plan.kind in ("chain", "several"):  # a record has many fields, so the wanted one is named
            wanted = self._values[-1:] if plan.kind == "chain" else self._values
            self.findings += [f"{value.name}: {value}" for value in wanted if value.name and is_record(value.source)]

    def _act(self, orders: tuple[str, ...], value: Value | None, spare: Value | None = None) -> None:
        for order in orders:
            carried = value if FIGURE.search(order) else None
            if FIGURE.search(order) and not carried:
                raise Stuck(f"I have no value for this: {order}.")
            step = FIGURE.sub(carried.text.replace("\\", " "), order) if carried else order
            done = self._desk.call(step, call_for(self._desk, step, carried, spare))
            value = value or best(self._desk.relevance, values_in(done), "id number reference")

    def _filled(self, text: str) -> str:
        def meant(reference: re.Match[str]) -> str:
            values, step = self._values[: int(reference[1])], self._steps[: int(reference[1])][-1]
            if self._plan.kind == "chain" and (subject := stand_in(self._desk.relevance, step, values[-1])):
                return subject
            named = [value for value in values if value.number is None]
            # "The wind in #2" is about a place, even if the second step found a figure there.
            return (named if named and not text.startswith(tuple(TESTS)) else values)[-1].text

        return REFERENCE.sub(meant, text)

    def _found(self, step: str) -> Value | None:
        """None for a conversion that turns out to be needless."""
        plan, step = self._plan, self._filled(step)
        is_numeric = plan.kind in ("calculate", "compare", "derive", "choose") or plan.only_if[:1] in TESTS
        if is_exchange(step):
            # The planner cannot know which currency an earlier result will be in.
            if currency := next((CODES[value.unit] for value in self._values if value.unit in CODES), ""):
                step = re.sub(r"(?<=rate )(?:from [\w ]+? )?(?=to )", f"from {currency} ", step)
            step = with_codes(step)
            if plan.kind in ("calculate", "derive") and self._values and is_needless(step):
                return None
        # Of a day's temperatures, "below 3" is about the low.
        hint = {"<": "low", ">": "high"}.get(plan.only_if[:1], "")
        value = look_up(self._desk, step, is_numeric, hint, must_be_sure=bool(plan.orders))
        amounts, call = numbers_in(step), value.source.call
        if len(amounts) == 1 and "rate" in call.name and not numbers_in(str(call.arguments)) and not is_numeric:
            return self._worked_out(f"{term(amounts[0])} * {value.text}")  # "200 euros in yen"
        return value

    def _calculated(self) -> Value:
        request, first = self._desk.request, self._values[0]
        pairs = list(zip(self._steps, self._values, strict=True))
        found = {step: value.figure for place, (step, value) in enumerate(pairs) if value not in self._values[:place]}
        if len(found) == 1 and not needs_formula(request):  # "what did each cost?" has its count in the record
            counts = [value for value in values_in(first.source) if value.label == "quantity" and value != first]
            if counts and re.search(r"\b(?:each|per|apiece|unit)\b", request):
                return self._worked_out(f"{first.text} / {counts[0].text}")
            if not self._plan.orders and (len(pairs) == 1 or CODE.search(request)):
                return first
        if not (formula := write_formula(self._desk.engine, request, found, is_acted_on=bool(self._plan.orders))):
            raise Stuck("I am not sure what to calculate.")
        return self._worked_out(formula)

    def _worked_out(self, formula: str) -> Value:
        exact = value_of(formula)
        digits = Context(prec=max(exact.adjusted() + 3, 3))  # to cents, and a small figure to three digits
        number, tools = digits.normalize(exact), self._desk.tools.values()
        if calculator := next((t for t in tools if computes(t) and "expression" in t.parameters["required"]), None):
            done = self._desk.call(f"Calculate {formula}", Call(calculator.name, {"expression": formula}))
        else:
            self.findings.append(f"{formula} {'=' if number == exact else '≈'} {number:f}")
            done = self._desk.done[-1]
        return Value("the figure", f"{number:f}", done, exact)

    def _compared(self) -> int:
        """The index of the look-up that the plan prefers."""
        order = sorted(range(len(self._values)), key=lambda index: self._values[index].figure)
        (low, low_step), (high, high_step) = ((self._values[i], self._steps[i]) for i in (order[0], order[-1]))
        if low == high or len({value.unit for value in self._values} - {""}) > 1:
            raise Stuck("I cannot compare these results.")
        if low.number == high.number:
            self.findings.append(f"Both come to {low}.")
            if self._plan.orders:
                raise Stuck("So neither is the one.")
            return 0
        gap = replace(self._worked_out(f"{term(high.figure)} - {term(low.figure)}"), unit=high.unit.replace("%", ""))
        self.findings.append(f"The {high_step} ({high}) is {gap} more than the {low_step} ({low}).")
        winner, second = order[:2] if self._plan.prefer == "lower" else order[:-3:-1]
        if self._plan.orders and self._values[winner].number == self._values[second].number:
            raise Stuck("Two are level.")
        return winner

    def _holds(self) -> bool:
        if (verdict := is_met(self._filled(self._plan.only_if), self._values[0])) is None:
            raise Stuck(f"I cannot tell whether the {self._plan.condition}.")
        return verdict
