"""The client for model and image servers alike."""

import openai
from pydantic import SecretStr


def openai_client(url: str, key: SecretStr | None, timeout: float) -> openai.AsyncOpenAI:
    # Whatever is left unset here, the library fills from OPENAI_* variables meant for another service.
    return openai.AsyncOpenAI(
        base_url=url,
        api_key=key.get_secret_value() if key else "no-key",
        default_headers={"OpenAI-Organization": openai.Omit(), "OpenAI-Project": openai.Omit()},  # type: ignore[dict-item]
        timeout=openai.Timeout(timeout, connect=5),
        max_retries=0,
    )
