from typing import Any

from combat.rules.queries.answers import answer_odds
from combat.site.management.questions import QuestionCommand, progress


class Command(QuestionCommand):
    help = "Prints the exact odds of an attack. docs/questions.md describes the questions."

    def answer(self, text: bytes, options: dict[str, Any]) -> object:
        return answer_odds(text, progress)
