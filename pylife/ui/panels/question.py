"""A question that must be answered before something is lost."""

from pylife.ui.toolkit.sheet import Choice, Panel, Sheet


class Question(Panel):
    def __init__(self, title: str, text: str, answers: list[Choice]) -> None:
        super().__init__()
        self.title, self._text, self._answers = title, text, answers

    def fill(self, sheet: Sheet) -> None:
        sheet.paragraph(self._text)
        for answer in self._answers:
            sheet.buttons(answer)
