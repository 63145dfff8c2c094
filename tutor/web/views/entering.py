"""The views of a question over a text box, and of a form."""

from tutor.household.field import Field
from tutor.menus.steps import Change, Form, PickFile, Type
from tutor.web.replies import Reply
from tutor.web.views.view import Answer, AnyView, View


class TypingView(View[Type]):
    """Words are typed on the device's keyboard, and a number on the pad."""

    template = "type.html"

    def worded(self, text: str) -> str:
        return self.visit.device.worded(text) if self.page.is_number else text

    def take(self, reply: Reply) -> Answer | AnyView | None:
        if reply.do != "enter":
            return super().take(reply)
        self.visit.check_learner()
        return Answer(self.page.read(reply.text))

    def follow(self) -> Answer | None:
        settled = self.page.settled()
        return None if settled is None else Answer(settled)


class FileView(View[PickFile]):
    """It takes no typed name, since a browser must never reach this computer's own files."""

    template = "file.html"


class FormView(View[Form]):
    """Each change is sent at once, and the form is then shown as it stands."""

    template = "form.html"

    def take(self, reply: Reply) -> Answer | AnyView | None:
        if reply.do == "done":
            return self.answer(True)
        field = next((field for field in self.page.fields if field.label == reply.what), None)
        if field and reply.do == "another number" and field.typed:
            return self.answer(Change(field, None))
        if field and reply.do == "change":
            return self._change(field, reply.text)
        return super().take(reply)

    def _change(self, field: Field, chosen: str) -> Answer | None:
        for value in field.choices:
            if str(value) == chosen:
                is_one_of_many = isinstance(field.value, frozenset)
                return self.answer(
                    Change(field, field.value ^ {value} if is_one_of_many else value)
                )
        return None
