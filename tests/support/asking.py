"""One question to a model, with nothing of the shop around it."""

QUESTION = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Name a sword."}]
SCHEMA = {
    "type": "object",
    "properties": {"name": {"type": "string", "minLength": 3, "maxLength": 40}},
    "required": ["name"],
}
TOOLS = [{"type": "function", "function": {"name": "forge", "parameters": SCHEMA}}]


async def ask(client, messages=QUESTION, **changed):
    return await client.ask(messages, **{"max_tokens": 50, "temperature": 0.5, "schema": SCHEMA, **changed})
