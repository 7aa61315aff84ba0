from lynus.accounts.models import Role
from lynus.providers.administration import add_provider, set_stopped
from tests.sweep import Route

PAGES = ["list", "add", "provider", "add_model", "model"]
BUTTONS = ["stop", "start", "remove", "pause", "resume", "remove_model", "test_call"]
ROUTES = {
    **{f"providers:{name}": Route({Role.ADMINISTRATOR}) for name in PAGES},
    **{f"providers:{name}": Route({Role.ADMINISTRATOR}, "post") for name in BUTTONS},
}


def records(unit, user):
    model = add_provider(unit, "openai", "http://model.invalid/v1", "local", model="liten", by=user)
    set_stopped(unit, True, by=user)  # so that the sweep's test call is never sent
    return {"provider_id": model.provider_id, "model_id": model.pk}
