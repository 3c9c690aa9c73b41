"""The rules that have been changed from a board's own, and what they were."""

from collections.abc import Iterable
from dataclasses import asdict
from urllib.parse import parse_qsl, urlencode

from chain import BUILT_IN
from chain.boards.declaring import rule_text
from chain.formats.layouts import built_in
from dashboard.state import fields
from dashboard.state.address import Address
from dashboard.state.links import Changes, game_fields

# A built-in board knows its own rules. Any other has to remember them.
WAS = fields.words("was", "The board's own rules", of_board=True)


def own_values(address: Address) -> dict[str, str]:
    """By each rule that has been changed: the board's own value."""
    name = game_fields(address.board).get("board")
    own = asdict(built_in(name).rules) if name in BUILT_IN else dict(parse_qsl(address[WAS]))
    now = asdict(address.board.rules)
    texts = {rule: rule_text(own[rule]) for rule in now if rule in own}
    return {rule: text for rule, text in texts.items() if text != rule_text(now[rule])}


def remembered(address: Address, changing: Iterable[str] = ()) -> Changes:
    """To go with a change of these rules, or of the board's squares."""
    now = {rule: rule_text(getattr(address.board.rules, rule)) for rule in changing}
    return {WAS.key: urlencode(now | own_values(address)) or None}
