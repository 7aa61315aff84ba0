"""What the unit's log says of providers."""

from lynus.audit.log import Action

PROVIDER_ADDED = Action("provider.added", "%(who)s satte opp leverandøren %(record)s.")
PROVIDER_CHANGED = Action("provider.changed", "%(who)s endret leverandøren %(record)s.")
PROVIDER_REMOVED = Action("provider.removed", "%(who)s fjernet leverandøren %(record)s.")
PROVIDER_PAUSED = Action("provider.paused", "%(who)s satte %(record)s på pause.")
PROVIDER_RESUMED = Action("provider.resumed", "%(who)s startet %(record)s igjen.")
MODEL_ADDED = Action("model.added", "%(who)s la til modellen %(record)s.")
MODEL_CHANGED = Action("model.changed", "%(who)s endret pris eller kontekst for %(record)s.")
MODEL_REMOVED = Action("model.removed", "%(who)s fjernet modellen %(record)s.")
TEST_ANSWERED = Action("model.answered", "%(who)s fikk svar på et testkall til %(record)s.")
TEST_FAILED = Action("model.silent", "%(who)s fikk ikke svar på et testkall til %(record)s.")
SAMPLE_COMPLETED = Action("model.sampled", "%(who)s fullførte en eksempelsak med %(record)s.")
CAPS_SET = Action("limits.set", "%(who)s satte taket til %(calls)s kall per time, uten kostnadstak.")
CAPS_SET_WITH_COST = Action(
    "limits.set_with_cost", "%(who)s satte takene til %(calls)s kall per time og %(dollars)s USD per måned."
)
ALL_STOPPED = Action("limits.stopped", "%(who)s stanset alle kall til språkmodeller.")
ALL_STARTED = Action("limits.started", "%(who)s åpnet for kall til språkmodeller igjen.")
