"""The views of a question over a text box, and of a form."""

from tutor.household.field import Field
from tutor.menus.steps import FieldChange, Form, PickFile, Type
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

    def data_changed(self) -> Answer | None:
        settled = self.page.settled()
        return None if settled is None else Answer(settled)


class FileView(View[PickFile]):
    """A file picker. It takes no typed name, which could reach this computer's own files."""

    template = "file.html"


class FormView(View[Form]):
    """Each change is sent at once, and the form is then shown as it stands."""

    template = "form.html"

    def take(self, reply: Reply) -> Answer | AnyView | None:
        if reply.do == "done":
            return self.answer(True)
        field = self._field_named(reply.what)
        if field and reply.do == "another number" and field.typed:
            return self.answer(FieldChange(field, None))
        if field and reply.do == "change":
            return self._change(field, reply.text)
        return super().take(reply)

    def _field_named(self, label: str) -> Field | None:
        return next((field for field in self.page.fields if field.label == label), None)

    def _change(self, field: Field, chosen: str) -> Answer | None:
        """Make the field's choice that has this text."""
        for value in field.choices:
            if str(value) == chosen:
                new_value = field.value_after_choosing(value)
                return self.answer(FieldChange(field, new_value))
        return None
