"""The answers to the GM's latest call for rolls, gathered from the log so that they can be read together."""

from app.play.campaign import Campaign
from app.play.log.entry import Entry
from app.rules.core.events import Verdict, spoken
from app.rules.core.values import Value
from app.rules.table.prompts import Prompt, dismiss

SHOWN_FOR = 5  # entries after the last answer, unless the GM does something sooner


class CallAnswer(Value):
    question: str  # what the GM asked of them all
    character: str
    waiting: bool
    verdict: Verdict | None = None
    total: int | None = None


def latest_answers(campaign: Campaign) -> tuple[CallAnswer, ...]:
    """Empty unless the GM has lately asked several characters at once."""
    if not campaign.call:
        return ()
    call, *later = campaign.call
    replies = {entry.replay.params["prompt"]: entry for entry in later if entry.replay}
    asked = {change.id: change.after["character"] for change in call.changes if change.after}
    answers = tuple(_answer(campaign, prompt, character, replies.get(prompt)) for prompt, character in asked.items())
    last = max((replies[prompt].seq for prompt in asked if prompt in replies), default=None)
    if last is None or (_has_moved_on(campaign, last) and not any(answer.waiting for answer in answers)):
        return ()
    return answers


def _has_moved_on(campaign: Campaign, last_answer: int) -> bool:
    since = [entry for entry in campaign.recent if entry.seq > last_answer]
    return len(since) > SHOWN_FOR or any(entry.actor.is_gm and entry.action != dismiss.name for entry in since)


def _answer(campaign: Campaign, prompt: str, character: str, reply: Entry | None) -> CallAnswer:
    question = next((spoken(event.parts) for event in campaign.call[0].events if event.headline), "")
    if reply is None:
        return CallAnswer(
            question=question, character=character, waiting=campaign.table.find(Prompt, prompt) is not None
        )
    parts = (part for event in reply.events if event.headline for part in event.parts)
    verdict = next((part for part in parts if isinstance(part, Verdict)), None)
    total = reply.result.get("total")
    return CallAnswer(question=question, character=character, waiting=False, verdict=verdict, total=total)
