"""Takes a model's thoughts out of its words, in whichever markup its family uses."""

import re

_TAG = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|analysis|reflection|scratchpad)"
# Every repeat is bounded, so one pass over any text takes linear time.
_MARK = re.compile(
    rf"""
    (?P<final>  # All that came before is thought.
        <\|channel\|>\s?final (?:[\s\w]{{0,20}}<\|constrain\|>)? [\s\w]{{0,20}} <\|message\|>
        | <\|constrain\|>\s?json\s?<\|message\|>
        | assistantfinal | \[BEGIN\ FINAL\ RESPONSE\] | (?-i:Here\ is\ my\ response:)
    )
    | (?P<opens>
        <{_TAG}> | \[THINK\] | ◁think▷ | <\|(?:START_THINKING|begin_of_thought|think)\|> | <\|channel>thought
        | <\|channel\|> | \Aanalysis(?=(?-i:[A-Z])|<\|message)  # gpt-oss, with or without its control tokens
        | \AHere\ (?:is\ my\ thought\ process|are\ my\ reasoning\ steps):
    )
    | (?P<closes>
        </{_TAG}> | \[/THINK\] | ◁/think▷ | <\|(?:END_THINKING|end_of_thought|/think)\|> | <channel\|>
    )
    | <\|start\|>assistant | <\|\w{{1,30}}\|> | </?(?:answer|response)> | \[END\ FINAL\ RESPONSE\]
    """,
    re.VERBOSE | re.IGNORECASE,
)


def without_thoughts(content: str) -> str:
    kept: list[str] = []
    thinking, position = False, 0
    for mark in _MARK.finditer(content):
        if not thinking:
            kept.append(content[position : mark.start()])
        position = mark.end()
        # Many templates open the thought in the prompt, so only its end shows.
        if mark.lastgroup == "final" or (mark.lastgroup == "closes" and not thinking):
            kept.clear()
        if mark.lastgroup:
            thinking = mark.lastgroup == "opens"
    if not thinking:
        kept.append(content[position:])
    return "".join(kept).strip()
