"""The many dresses in which an answer or a tool call arrives."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.llm.faults import Cause, ServerFault
from engine.llm.replies import MAX_CALLS, MAX_CHARACTERS, MAX_DEPTH, BadTurn, ModelError, normalise
from tests.support.model_server import completion, tool_call

ARGUMENTS = {"prototype": "sword", "spd_bonus": 3}
CALL = {"name": "preview_item", "arguments": ARGUMENTS}
WORDS = json.dumps({"name": "Rainsong"})
# Each wraps a thought and then an answer.
THINKING = [
    "<think>{}</think>\n{}",
    "{}</think>{}",
    "<THINKING>{}</THINKING>{}",
    "<thought>{}</thought>{}",
    "<reasoning>{}</reasoning><answer>{}</answer>",
    "<seed:think>{}</seed:think>{}",
    "[THINK]{}[/THINK]{}",
    "◁think▷{}◁/think▷{}",
    "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>{}<|END_RESPONSE|>",
    "<|begin_of_thought|>{}<|end_of_thought|><|begin_of_solution|>{}<|end_of_solution|>",
    "<|channel>thought\n{}<channel|>{}",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>{}<|return|>",
    "<|channel|>analysis<|message|>{}<|end|><|channel|>final <|constrain|>json<|message|>{}",
    "<|channel|>analysis<|message|>{}<|end|><|channel|>commentary <|constrain|>json<|message|>{}",
    "analysis{}assistantfinal{}",
    "Here is my thought process: {} Here is my response: {}",
    "Here are my reasoning steps: {} [BEGIN FINAL RESPONSE]{}[END FINAL RESPONSE]",
]


@pytest.mark.parametrize(
    "reply",
    [
        completion(tool_calls=[tool_call("preview_item", ARGUMENTS)]),
        completion(tool_calls=[{"id": "a", "function": CALL}]),
        completion(json.dumps(CALL)),
        completion(json.dumps([CALL])),
        completion(f"Here:\n```json\n{json.dumps({'name': 'preview_item', 'parameters': ARGUMENTS})}\n```"),
        completion(f"<tool_call>{json.dumps({'type': 'function', 'function': CALL})}</tool_call>"),
        completion(f'<think>{{"name": "haggle", "arguments": {{}}}}</think>{json.dumps(CALL)}'),
        completion("", reasoning_content=json.dumps(CALL)),
        completion(
            f"<|channel|>commentary to=functions.preview_item<|message|>{json.dumps(ARGUMENTS)}<|call|>"
        ),
    ],
)
def test_a_tool_call_in_any_dress_is_used(reply):
    [call] = normalise(reply).calls
    assert (call["name"], call["arguments"]) == ("preview_item", ARGUMENTS)
    assert len(call["id"]) == 9 and call["id"].isalnum()


def test_a_tool_may_take_no_arguments():
    assert normalise(completion(tool_calls=[tool_call("weather", "")])).calls[0]["arguments"] == {}


@pytest.mark.parametrize(
    "reply",
    [
        completion("", reasoning_content=f'First {{"name": "Secret"}}, then {WORDS}'),
        completion(None, reasoning=WORDS),
        completion(f"```json\n{WORDS}\n```"),
        completion([{"type": "thinking", "text": '{"name": "Secret"}'}, {"type": "text", "text": WORDS}]),
        completion(WORDS + " " * 500, finish="length"),
    ],
)
def test_an_answer_in_any_dress_is_used(reply):
    assert normalise(reply).answer == {"name": "Rainsong"}


@pytest.mark.parametrize("dress", THINKING)
def test_thoughts_are_never_shown_or_used(dress):
    thought = 'Perhaps {"name": "Secret"}.'
    assert normalise(completion(dress.format(thought, "Good day."))).text == "Good day."
    assert normalise(completion(dress.format(thought, WORDS))).answer == {"name": "Rainsong"}
    if opening := dress.partition("{}")[0]:
        with pytest.raises(ModelError, match="enable_thinking"):
            normalise(completion(opening + thought, finish="length"))


@pytest.mark.parametrize(
    "text", ["Analysis is for sages.", "I think so, if 2 < 3 [or 4].", "My final offer."]
)
def test_plain_words_are_not_taken_for_thoughts(text):
    assert normalise(completion(text)).text == text


@pytest.mark.parametrize(
    "reply",
    [
        completion("\n \t" * 99, finish="length"),
        completion("<think>Hmm</think>"),
        completion('{"name": "Rain', finish="length"),
        completion("Certainly! What a fine idea."),
        completion(tool_calls=[tool_call("preview_item", '{"prototype": "sw')]),
        completion(tool_calls=[tool_call("preview_item", '{"a": ' + "[" * 5000)]),
        completion("[" * 100_000),
        completion('{"a":' * 20_000),
        completion('{"name": ' + "[" * (MAX_DEPTH + 2) + "]" * (MAX_DEPTH + 2) + "}"),
        completion('{"name": ' + "9" * 5000 + "}"),
        completion('{"name": NaN}'),
        completion(WORDS + " " * MAX_CHARACTERS),
    ],
    ids=lambda _: "",
)
def test_a_useless_answer_is_a_bad_turn(reply):
    with pytest.raises(BadTurn):
        normalise(reply).field("name")


@pytest.mark.parametrize("reply", [completion("", "content_filter"), completion(refusal="I cannot.")])
def test_a_filtered_answer_is_moderation(reply):
    with pytest.raises(ServerFault) as raised:
        normalise(reply)
    assert raised.value.cause is Cause.MODERATED


def test_a_signed_call_keeps_the_servers_id_unless_that_is_taken():
    signed = completion(tool_calls=[tool_call("preview_item", ARGUMENTS) | {"signature": "abc"}] * 2)
    first, second = normalise(signed).calls
    assert first["id"] == "call_1" != second["id"]
    assert normalise(signed, {"call_1"}).calls[0]["id"] != "call_1"


fuzzed = settings(derandomize=True, database=None, deadline=None, max_examples=100)
marks = sorted({part for dress in THINKING for part in dress.split("{}")})
scraps = st.sampled_from([*marks, *'{}[]":,\\', '{"', "\ud83d", "\\ud83d", "1e999", WORDS, json.dumps(CALL)])
texts = st.lists(scraps | st.text(max_size=4), max_size=8).map("".join)
keys = st.sampled_from(["name", "arguments", "parameters", "function", "id", "type", "text", "signature"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(keys, parts, max_size=3),
    max_leaves=4,
)
calls = st.fixed_dictionaries(
    {"function": st.fixed_dictionaries({"name": texts, "arguments": texts | values})},
    optional={"id": values, "signature": values},
)
messages = st.fixed_dictionaries(
    {"content": texts | values},
    optional={"tool_calls": st.lists(calls, max_size=3) | values, "reasoning_content": texts | values},
)


@fuzzed
@given(messages | values, st.sampled_from(["stop", "length", None]))
def test_any_reply_is_refused_by_name_or_can_be_stored_and_sent_back(message, finish):
    try:
        reply = normalise({"choices": [{"message": message, "finish_reason": finish}]})
    except (BadTurn, ModelError, ServerFault):
        return
    kept = [reply.text, reply.answer, reply.calls]
    assert json.loads(json.dumps(kept, ensure_ascii=False, allow_nan=False).encode()) == kept
    assert len({call["id"] for call in reply.calls}) == len(reply.calls) <= MAX_CALLS
    assert all(isinstance(call["arguments"], dict) for call in reply.calls)


prose = st.text(st.characters(codec="utf-8", exclude_characters="<>[]◁"), max_size=30)


@fuzzed
@given(st.sampled_from(THINKING), prose, st.dictionaries(prose, prose, min_size=1, max_size=2), st.booleans())
def test_any_answer_survives_any_thought(dress, thought, answer, fenced):
    written = json.dumps(answer, ensure_ascii=False)
    reply = normalise(
        completion(dress.format(f"SECRET{thought}", f"```\n{written}\n```" if fenced else written))
    )
    assert reply.answer == answer and "SECRET" not in reply.text
