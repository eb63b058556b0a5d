"""The answers to the GM's latest call for rolls, gathered from the log so that they can be read together."""

from app.play.campaign import Campaign
from app.play.entry import Entry
from app.rules.core.events import Verdict
from app.rules.core.values import Value
from app.rules.table.prompts import Prompt

SHOWN_FOR = 5  # entries after the last answer


class Answer(Value):
    character: str
    waiting: bool
    verdict: Verdict | None = None
    total: int | None = None


def latest_answers(campaign: Campaign) -> tuple[Answer, ...]:
    """Empty unless the GM has lately asked several characters at once."""
    call = next((entry for entry in reversed(campaign.recent) if len(entry.changes) > 1 and _is_call(entry)), None)
    if call is None:
        return ()
    replies = {e.replay.params.get("prompt"): e for e in campaign.recent if e.replay and _stands(e)}
    asked = {change.id: change.after["character"] for change in call.changes if change.after}
    answers = tuple(_answer(campaign, prompt, character, replies.get(prompt)) for prompt, character in asked.items())
    last = max((replies[prompt].seq for prompt in asked if prompt in replies), default=None)
    if last is None or (campaign.seq - last > SHOWN_FOR and not any(answer.waiting for answer in answers)):
        return ()
    return answers


def _stands(entry: Entry) -> bool:
    return entry.in_effect and entry.status == "live"


def _is_call(entry: Entry) -> bool:
    only_prompts = all(change.kind == Prompt.kind and change.before is None for change in entry.changes)
    return only_prompts and entry.actor.is_gm and _stands(entry)


def _answer(campaign: Campaign, prompt: str, character: str, reply: Entry | None) -> Answer:
    if reply is None:
        return Answer(character=character, waiting=campaign.table.find(Prompt, prompt) is not None)
    parts = (part for event in reply.events if event.headline for part in event.parts)
    verdict = next((part for part in parts if isinstance(part, Verdict)), None)
    return Answer(character=character, waiting=False, verdict=verdict, total=reply.result.get("total"))
