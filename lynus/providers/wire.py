"""One request through litellm, in the form that its provider wants, and what came of it."""

import gc
import logging
import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

from pydantic import BaseModel

from lynus.providers.calls import CHARACTERS_PER_TOKEN, Prompt, reply_tokens
from lynus.providers.endpoints import Endpoint, Location
from lynus.providers.faults import Fault
from lynus.providers.prices import Usage, listing
from lynus.providers.schemas import strict_schema

TIMEOUT_SECONDS = {Location.LOCAL: 300, Location.EEA: 120, Location.OTHER: 120}

# Without these, litellm fetches catalogues from the network and reads .env.
_OFFLINE = {
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_MODE": "PRODUCTION",
}
_STATUSES = {
    **dict.fromkeys((401, 402), Fault.DENIED),
    403: Fault.FORBIDDEN,
    **dict.fromkeys((301, 302, 303, 307, 308, 404, 405), Fault.NOT_FOUND),
    **dict.fromkeys((429, 503, 529), Fault.BUSY),
    **dict.fromkeys((400, 422), Fault.REJECTED),
    **dict.fromkeys((408, 504), Fault.TIMED_OUT),
    413: Fault.TOO_LONG,
}
# Mistral's, Ollama's and Anthropic's words, which litellm does not know.
_TOO_LONG = re.compile("too large for model|exceeds the context length|request_too_large")
_loading = threading.Lock()


@dataclass(frozen=True)
class Result:
    text: str = ""
    whole: bool = False
    usage: Usage | None = None  # None when the provider did not say
    fault: Fault | None = None
    retry_after: float | None = None


def send(endpoint: Endpoint, prompt: Prompt, schema: type[BaseModel]) -> Result:
    if endpoint.self_hosted:
        _introduce(endpoint)
    request = _request(endpoint, prompt, schema)
    try:
        response = litellm().completion(**request)
    except Exception as error:  # litellm lets through whatever a malformed reply makes it raise
        return Result(fault=_fault(error), retry_after=_retry_after(error))
    return _result(response, endpoint)


def would_be_cut(endpoint: Endpoint, prompt: Prompt) -> bool:
    """Ollama can drop the start of a long prompt and answer as if all were well. The others refuse."""
    return endpoint.route == "ollama_chat" and len(str(prompt)) / CHARACTERS_PER_TOKEN > endpoint.context_tokens


def litellm() -> Any:
    """Takes seconds the first time. A process that is about to ask may call it ahead."""
    with _loading:
        return _load()


@cache
def _load() -> Any:
    os.environ.update(_OFFLINE)
    import httpx
    import litellm
    import openai.resources.chat  # noqa: F401  (imported on first use otherwise, by many threads at once)

    litellm.suppress_debug_info = True
    # Their logs can quote prompts and keys.
    for name in ("LiteLLM", "openai", "openai._base_client"):
        logging.getLogger(name).disabled = True
    # Neither a redirect nor a proxy may carry a case to a place that nobody has named.
    direct = dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]"))
    pool = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    litellm.client_session = httpx.Client(follow_redirects=False, mounts=direct, limits=pool)
    gc.freeze()  # or every full collection walks litellm's objects
    return litellm


def _introduce(endpoint: Endpoint) -> None:
    """Of a model that it has no entry for, litellm would ask an Ollama of its own choosing, or hunt for a price."""
    unused_price = dict.fromkeys(("input_cost_per_token", "output_cost_per_token"), 1e-9)
    entry = {"litellm_provider": endpoint.route, "mode": "chat", **unused_price}
    if not listing(endpoint.model):
        litellm().model_cost.setdefault(endpoint.model, entry)


def _request(endpoint: Endpoint, prompt: Prompt, schema: type[BaseModel]) -> dict[str, Any]:
    entry = listing(endpoint.model)
    room = reply_tokens(endpoint.context_tokens)
    # Reasoning models refuse a temperature, and an unlisted name at a remote provider may be one.
    takes_temperature = not entry.get("supports_reasoning") if entry else endpoint.location is Location.LOCAL
    # Ollama, llama.cpp and vLLM make a grammar of the schema. A hosted strict mode can refuse a bound.
    bounded = endpoint.self_hosted
    return {
        "model": endpoint.model,
        "api_base": endpoint.url or None,
        # With no key, litellm would send this address one that it finds in the environment.
        "api_key": endpoint.key or ("none" if endpoint.url else None),
        "messages": _messages(prompt, marked=endpoint.route == "anthropic" or "claude" in endpoint.model),
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": schema.__name__, "strict": True, "schema": strict_schema(schema, bounded=bounded)},
        },
        # An Azure deployment's name does not tell whether its model still takes max_tokens.
        "max_completion_tokens" if endpoint.route == "azure" else "max_tokens": min(
            room, entry.get("max_output_tokens") or room
        ),
        "temperature": 0 if takes_temperature else None,
        "timeout": TIMEOUT_SECONDS[endpoint.location],
        "max_retries": 0,
        "num_retries": 0,
        **_particulars(endpoint),
    }


def _particulars(endpoint: Endpoint) -> dict[str, Any]:
    session = litellm().client_session
    # Only the routes through OpenAI's own library pick up the session by themselves.
    client = {"client": litellm().HTTPHandler(client=session)}
    match endpoint.route:
        case "azure":
            return {"api_version": "v1"}
        case "ollama_chat":
            return {"num_ctx": endpoint.context_tokens, "extra_body": {"truncate": False, "shift": False}, **client}
        case "anthropic" | "mistral" | "hosted_vllm":
            return client
    return {}


def _messages(prompt: Prompt, *, marked: bool) -> list[dict[str, Any]]:
    """Claude caches only up to a mark, and takes four. Others find the prefix themselves, and may refuse a mark."""
    content: str | list[dict[str, Any]] = "\n\n".join((*prompt.shared, prompt.question))
    if marked:
        content = [{"type": "text", "text": f"{part}\n\n"} for part in prompt.shared]
        for block in content[-4:]:
            block["cache_control"] = {"type": "ephemeral"}
        content.append({"type": "text", "text": prompt.question})
    return [{"role": "system", "content": prompt.instructions}, {"role": "user", "content": content}]


def _result(response: Any, endpoint: Endpoint) -> Result:
    usage = _usage(response)
    if not response.choices:
        return Result(usage=usage, fault=Fault.BROKEN)
    choice = response.choices[0]
    refusal = choice.message.get("refusal")
    text = _storable(refusal or choice.message.content or "", endpoint.key)
    if refusal or choice.finish_reason == "content_filter":
        return Result(text, usage=usage, fault=Fault.DECLINED)
    if (choice.get("provider_specific_fields") or {}).get("native_finish_reason") == "error":
        return Result(text, usage=usage, fault=Fault.BROKEN)
    if endpoint.route == "ollama_chat" and usage and usage.input + usage.output >= endpoint.context_tokens:
        return Result(text, usage=usage, fault=Fault.TOO_LONG)
    return Result(text, whole=choice.finish_reason != "length", usage=usage)


def _storable(text: str, key: str) -> str:
    text = text.replace("\0", "").encode(errors="replace").decode()
    # A local server's token key, such as "x" or "ollama", is no secret and may well stand in a reply.
    return text.replace(key, "***") if len(key) >= 12 else text


def _usage(response: Any) -> Usage | None:
    usage = response.get("usage")
    if not usage or not usage.prompt_tokens:
        return None
    return Usage(
        input=usage.prompt_tokens,
        output=usage.completion_tokens,
        cache_read=getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0,
        cache_written=usage.get("cache_creation_input_tokens") or 0,
    )


def _fault(error: Exception) -> Fault:
    import httpx

    if isinstance(error, litellm().ContextWindowExceededError) or _TOO_LONG.search(str(error)):
        return Fault.TOO_LONG
    if isinstance(error, litellm().ContentPolicyViolationError):
        return Fault.DECLINED
    if any(isinstance(cause, httpx.ConnectError | httpx.ConnectTimeout) for cause in _causes(error)):
        return Fault.UNREACHABLE
    return _STATUSES.get(getattr(error, "status_code", 0), Fault.BROKEN)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _retry_after(error: Exception) -> float | None:
    """The header holds seconds or a date."""
    header = (getattr(error, "litellm_response_headers", None) or {}).get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    with suppress(ValueError):
        return max(parsedate_to_datetime(header).timestamp() - time.time(), 0)
    return None
