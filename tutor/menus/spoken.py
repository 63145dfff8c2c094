"""Any page in sentences, for a child who cannot read. A new page needs nothing added here."""

from collections.abc import Iterator

from exercises.phrases import listed
from tutor.activities.core.device import Device
from tutor.menus.steps import (
    FEW_OPTIONS,
    Choose,
    Ending,
    Form,
    Meeting,
    Page,
    Show,
    TapPictures,
    Type,
)
from tutor.voice.script import Once, OnRequest


def words_of(page: Page, device: Device) -> Iterator[str]:
    match page:
        case Choose():
            yield from _choosing(page, device)
        case Type():
            yield from (page.question, page.tip)
            if page.is_number:
                yield device.go_on_by_ear(device.worded("Type it. Then"))
            else:
                yield device.go_on_by_ear("Type it. Then", "under the box")
        case TapPictures():
            yield from (page.question, "They are on your card.")
        case Meeting():
            yield from page.words
        case Form():
            field_words = [f"{field.label}: {field.text}" for field in page.fields]
            yield from (page.title, *field_words)
        case Show():
            yield from _reading(page)
        case Ending():
            yield from page.words
    yield from _ways_onward(page, device)


def _is_to_look_at(page: Page) -> bool:
    """Whether a page mainly shows something, and has no plain question to answer."""
    if isinstance(page, Choose):
        return page.points_first
    return isinstance(page, Ending | Show | Meeting)


def _ways_onward(page: Page, device: Device) -> Iterator[str]:
    """How to use each button, and to go back. After a question, most are said only on request."""
    is_to_look_at = _is_to_look_at(page)
    for button in page.buttons:
        if button.is_hidden:
            continue
        if button.key == "enter":
            yield device.go_on_by_ear(f"To {button.label},")
        elif button.sign and device is Device.TOUCH:
            yield f"For {button.label}, {button.sign.by_ear}."
        elif device is Device.KEYS or button.has_a_letter:
            words = device.choose_by_ear(button.key, button.label)
            yield words if button.sign or is_to_look_at else OnRequest(words)
    if not page.is_first:
        yield device.back_by_ear if is_to_look_at else OnRequest(device.back_by_ear)


def _choosing(page: Choose, device: Device) -> Iterator[str]:
    """A few options are each read out. Of many, the rest are named only when that is asked for."""
    yield page.question
    keyed = zip(page.keys, page.options, strict=True)
    shown = [(key, option) for key, option in keyed if not option.is_hidden]
    if len(shown) <= FEW_OPTIONS:
        for key, option in shown:
            yield device.choose_by_ear(key, option.label, option.detail)
    else:
        yield pointed_at(page)
        yield Once(device.browse_by_ear(points_first=page.points_first))
        labels = listed(option.label for _, option in shown)
        yield OnRequest(f"In order, they are {labels}.")
    yield OnRequest(page.tip)


def pointed_at(page: Choose) -> str:
    option = page.options[page.pointed_at]
    return f"{option.label}. {option.detail}"


def _reading(page: Show) -> Iterator[str]:
    from tutor.reports.parts import Words

    yield page.tab or page.title
    for section in page.in_view:
        yield from (part.text for part in section.parts if isinstance(part, Words))
